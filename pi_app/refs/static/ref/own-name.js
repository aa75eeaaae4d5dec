// The ref's own name, which goes on their entries and cards. It is asked for once on each phone, and never insisted on.
import { html, pageData, useState } from "../public/ui.js";
import { useTable } from "./context.js";

const DECLINED = "ref-name-declined";

/**
 * For the page's root. `me` is the name or null, and `askName` resolves to it once the ref has answered.
 * @param {{ask: (question: object) => Promise<unknown>, request: (url: string, body: object) => Promise<any>}} actions
 */
export function useOwnName({ ask, request }) {
  const [me, setMe] = useState(/** @type {string | null} */ (pageData.name));
  const [declined, setDeclined] = useState(() => DECLINED in localStorage);

  async function askName() {
    const text = "It goes on your entries and cards, so that the other refs can tell them from theirs.";
    const typed = await ask({ title: "Which ref are you?", text, field: { label: "Your name", value: me }, yes: "Save", no: "Not now" });
    if (typed === false) {
      localStorage.setItem(DECLINED, "yes");
      setDeclined(true);
    }
    const saved = typed ? await request("/api/name", { name: typed }) : null;
    if (saved) setMe(saved.name);
    return saved?.name ?? me;
  }
  return { me, askName, nameWanted: !me && !declined };
}

/** It shows until the ref has given a name or declined to. */
export function NamePrompt() {
  const { nameWanted, askName } = useTable();
  return nameWanted && html`<button class="link" onClick=${askName}>Which ref are you?</button>`;
}
