// QR codes. Only one shows at a time, since whoever scans a ref's code learns everything.
import { useFetched } from "../../public/live.js";
import { html, useState } from "../../public/ui.js";
import { useTable } from "../context.js";
import { Choices } from "../controls.js";
import { SeatCodeTerms } from "../players/seat-code.js";
import { unreachable } from "../reach.js";
import { SEATS } from "../words.js";

const HOLDERS = {
  ...Object.fromEntries(SEATS.map((seat) => [`seat${seat}`, `Seat ${seat}`])),
  display: "Display",
  gameops: "GameOps",
  ref: "Ref",
};

function WithoutScanning({ holder, code }) {
  if (code.pin) return html`Or open ${code.address} and type <strong>${code.pin}</strong>.`;
  if (holder === "display") return html`Or open <a href="/display" target="_blank">${code.link}</a>.`;
  return html`It leads to ${code.address}.`;
}

function Code({ holder }) {
  const [lasting, setLasting] = useState(false);
  const code = useFetched(`/ref/codes/${holder}${lasting ? "?lasting" : ""}`, useTable().doc.seq);
  const seat = SEATS.find((each) => holder === `seat${each}`);
  return code && html`<figure class="code stack">
    ${code.pin && html`<p class="caution">Keep this from players' eyes and cameras.</p>`}
    <img src=${code.picture} alt="QR code for ${HOLDERS[holder]}" />
    <figcaption>
      Join the table's Wi-Fi, turn mobile data off, then scan. <${WithoutScanning} holder=${holder} code=${code} />
    </figcaption>
    ${unreachable(code.address) && html`<p class="caution">${unreachable(code.address)}</p>`}
    ${seat && html`<${SeatCodeTerms} seat=${seat} lasting=${lasting} onLasting=${setLasting} />`}
    ${seat && html`<a class="button plain" href="/seat/${seat}" target="_blank">Play Seat ${seat} on this device</a>`}
  </figure>`;
}

export function Codes() {
  const [holder, setHolder] = useState(null);
  return html`<${Choices} narrow options=${Object.keys(HOLDERS)} chosen=${holder} label=${(each) => HOLDERS[each]}
      onChoose=${(chosen) => setHolder(chosen === holder ? null : chosen)} />
    ${holder && html`<${Code} key=${holder} holder=${holder} />`}`;
}
