// Sending a roster or a board's files, and sending them again whenever the ref changes how they are to be read.
import { post } from "../../public/api.js";
import { html, useState } from "../../public/ui.js";
import { Sheets } from "./columns.js";
import { FileButton, List, OfferView, SLOW, useOffer } from "./offer.js";

const LARGEST_UPLOAD_MB = 36;

/**
 * @typedef {import("./columns.js").SheetChoice} SheetChoice
 * @typedef {import("./columns.js").SheetMatch} SheetMatch
 * @typedef {{sheets: SheetMatch[], absent: string[], played: string[], keep: Keep}} Review
 * @typedef {{play?: boolean, absent?: boolean}} Keep
 * @typedef {{files: File[], sheets: Record<string, SheetChoice>, keep: Keep}} Upload
 */

/** A browser refuses to send a file again once it has been edited, so each is read only once. @type {WeakMap<File, Blob>} */
const contents = new WeakMap();

/** @param {Upload} upload */
async function formOf({ files, ...options }) {
  if (files.reduce((total, file) => total + file.size, 0) > LARGEST_UPLOAD_MB * 2 ** 20) {
    throw new Error(`That is over the limit of ${LARGEST_UPLOAD_MB} MB. Save the picture smaller.`);
  }
  const form = new FormData();
  form.append("options", JSON.stringify(options));
  for (const file of files) {
    const blob = contents.get(file) ?? new Blob([await file.arrayBuffer()]);
    contents.set(file, blob);
    form.append("files", blob, file.name);
  }
  return form;
}

/** A refused upload may only have its columns mismatched, so the error carries them. @param {Upload} upload */
async function offerOf(upload) {
  const form = await formOf(upload);
  return post("/ref/board/offer", form, SLOW).catch(async (error) => {
    const sheets = error.status === 422 ? await post("/ref/board/columns", form, SLOW).catch(() => []) : [];
    throw Object.assign(error, { sheets });
  });
}

/** @param {{label: string, items: string[], kept: boolean, onKept: (kept: boolean) => void}} props */
const Lacking = ({ label, items, kept, onKept }) =>
  html`<div>
    <label class="check"><input type="checkbox" checked=${kept} onChange=${() => onKept(!kept)} /> ${label}</label>
    <${List} items=${items} kind="quiet" />
  </div>`;

/** @param {{onChanged: () => void}} props */
export function Uploads({ onChanged }) {
  /** @type {ReturnType<typeof useOffer> & {review?: Review, sheets?: SheetMatch[]}} */
  const offer = useOffer(onChanged);
  const [upload, setUpload] = useState(/** @type {Upload} */ ({ files: [], sheets: {}, keep: {} }));

  /** @param {Upload} changed */
  function send(changed) {
    if (changed.files !== upload.files) offer.dismiss();
    setUpload(changed);
    offer.make(() => offerOf(changed));
  }

  /** @param {File[]} files */
  const sendFiles = (files) => send({ files, sheets: {}, keep: {} });
  /** @param {File[]} files */
  const sendRoster = (files) => send({ files, sheets: { roster: { file: files[0].name } }, keep: {} });
  /** @param {keyof Keep} what @param {string} label @param {string[]} items */
  const lacking = (what, label, items) =>
    html`<${Lacking} label=${label} items=${items} kept=${upload.keep[what] ?? review?.keep[what]}
      onKept=${(/** @type {boolean} */ kept) => send({ ...upload, keep: { ...upload.keep, [what]: kept } })} />`;

  const { review } = offer;
  const sheets = html`<${Sheets} matches=${review?.sheets ?? offer.sheets ?? []} choices=${upload.sheets}
    onChoose=${(/** @type {Upload["sheets"]} */ chosen) => send({ ...upload, sheets: chosen })} />`;
  return html`<section class="panel stack">
    <h2>Upload</h2>
    <p class="quiet">
      Send your booking sheet as it is, or any of the board’s files. Only what differs is changed, and you see it first.
    </p>
    <div class="halves">
      <${FileButton} primary=${!review} onFiles=${sendRoster}>A roster<//>
      <${FileButton} multiple onFiles=${sendFiles}>Files or a zip<//>
    </div>
    <${OfferView} offer=${offer} above=${sheets}>
      ${review && review.absent.length > 0 && lacking("absent", "Keep those who are not on this sheet", [review.absent.join(", ")])}
      ${review && review.played.length > 0 && lacking("play", "Keep the changes of play that these files lack", review.played)}
    <//>
  </section>`;
}
