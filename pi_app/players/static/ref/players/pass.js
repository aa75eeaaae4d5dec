// A character's pass on the ref's phone: show it, print it, replace it, or retire its holder.
import { get } from "../../public/api.js";
import { html, useEffect, useState } from "../../public/ui.js";
import { useTable } from "../context.js";
import { Group, Send } from "../controls.js";
import { unreachable } from "../reach.js";

/** @typedef {{address: string, picture: string, number: string}} Code */

/** @param {{name: string}} props */
function PassCode({ name }) {
  const { doc } = useTable();
  const [code, setCode] = useState(/** @type {Code | null} */ (null));
  const [error, setError] = useState("");
  const query = new URLSearchParams({ character: name });
  // Another ref may replace it while it is showing.
  useEffect(() => {
    let wanted = true;
    get(`/ref/pass?${query}`).then(
      (answer) => wanted && setCode(answer),
      (refusal) => wanted && setError(refusal.message),
    );
    return () => (wanted = false);
  }, [doc.seq]);
  useEffect(() => document.querySelector(".pass")?.scrollIntoView({ block: "nearest" }), [Boolean(code)]);
  if (!code) return html`<p class="error" role="alert">${error}</p>`;
  return html`<figure class="code stack pass">
    <img src=${code.picture} alt="The pass of ${name}" />
    <figcaption>
      <strong class="number">${code.number.slice(0, 3)} ${code.number.slice(3)}</strong>
      For ${name} alone. They join the table’s Wi-Fi and scan it, or dial the number at a free box.
    </figcaption>
    ${unreachable(code.address) && html`<p class="caution">${unreachable(code.address)}</p>`}
    <a class="button plain" href="/ref/print/passes.pdf?${query}" target="_blank">Print it, with their slips</a>
  </figure>`;
}

/** @param {{name: string}} props */
export function Pass({ name }) {
  const { view, ask, change } = useTable();
  const [showing, setShowing] = useState(false);
  const place = view.queue.indexOf(name) + 1;
  const seated = Object.values(view.seated).includes(name);

  async function replace() {
    const text = "The old code and number stop working at once, on every phone.";
    if (await ask({ title: `Replace the pass of ${name}?`, text, yes: "Replace it", danger: true })) {
      await change({ do: "replace_pass", character: name });
    }
  }
  async function retire() {
    const text = "Their pass, seat and place in the queue end. Their ledger is kept, and you can bring them back.";
    if (await ask({ title: `Retire ${name}?`, text, yes: "Retire", danger: true })) await change({ do: "retire", character: name });
  }

  if (view.retired.includes(name)) {
    return html`<${Group} title="Retired">
      <${Send} onClick=${() => change({ do: "retire", character: name, retired: false })}>Bring them back into play<//>
    <//>`;
  }
  return html`<${Group} title="Pass and queue">
    <div class="choices">
      <button aria-expanded=${showing} onClick=${() => setShowing(!showing)}>${showing ? "Hide their pass" : "Show their pass"}</button>
      <${Send} disabled=${seated} aria-pressed=${place > 0} onClick=${() => change({ do: place ? "leave_queue" : "queue", character: name })}>
        ${place ? `Number ${place} in the queue` : "Add to the queue"}
      <//>
    </div>
    ${showing &&
    html`<${PassCode} name=${name} />
      <div class="choices">
        <${Send} class="plain" onClick=${replace}>Replace a lost pass<//>
        <${Send} class="plain" onClick=${retire}>Retire the character<//>
      </div>`}
  <//>`;
}
