// The draft on this page: changed at once, saved behind the ref's back, and able to be undone.
import { get, post } from "../../../public/api.js";
import { useEffect, useState } from "../../../public/ui.js";

const ADDRESS = "/ref/board/tracing/draft";
const RETRY_MS = 1500;
const MOST_UNDOS = 500;

class Saver {
  tracing = undefined;
  snags = [];
  past = [];
  trouble = null;
  // What the table is known to hold, and what was sent without an answer.
  stored = null;
  sent = null;
  sending = false;
  waiting = [];

  constructor(redraw) {
    this.redraw = redraw;
  }

  get saved() {
    return !this.tracing || (this.draft === this.stored && !this.sent);
  }

  take({ tracing, snags }, trouble = null) {
    Object.assign(this, { tracing, snags, trouble, draft: tracing?.draft, stored: tracing?.draft, sent: null, past: [] });
    this.redraw();
  }

  async load(trouble) {
    try {
      this.take(await get(ADDRESS), trouble);
    } catch (error) {
      this.trouble = error.message;
      this.redraw();
      setTimeout(() => this.load(trouble), RETRY_MS);
    }
  }

  // `at` is the dot to go back to if this is undone.
  change(what, draft, at) {
    this.past = [...this.past.slice(-MOST_UNDOS), { what, draft: this.draft, at }];
    this.show(draft);
  }

  undo() {
    const last = this.past.pop();
    if (last) this.show(last.draft);
    return last?.at;
  }

  show(draft) {
    this.draft = draft;
    this.redraw();
    this.save();
  }

  async whenSaved() {
    while (!this.saved) await new Promise((resolve) => this.waiting.push(resolve));
  }

  // An unanswered draft is sent again before any newer one, so that the table's revision is always known.
  async save() {
    if (this.sending || this.saved) return;
    this.sending = true;
    this.sent ??= this.draft;
    try {
      const answer = await post(ADDRESS, { revision: this.tracing.revision, draft: this.sent });
      Object.assign(this, answer, { stored: this.sent, sent: null, trouble: null });
    } catch (error) {
      if (error.status >= 400 && error.status < 500 && error.status !== 401) {
        await this.load(`${error.message} This is the tracing as it was last saved.`);
      } else {
        this.trouble = `Not saved yet. ${error.message}`;
        this.redraw();
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
    this.sending = false;
    this.redraw();
    for (const resolve of this.waiting.splice(0)) resolve();
    this.save();
  }
}

export function useSaver() {
  const [, setDrawn] = useState(0);
  const [saver] = useState(() => new Saver(() => setDrawn((count) => count + 1)));
  useEffect(() => {
    saver.load();
    addEventListener("beforeunload", (event) => saver.saved || event.preventDefault());
  }, []);
  return saver;
}
