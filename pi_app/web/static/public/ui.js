// What every page is built from. Text put into an html`` template always stays text.
import { ignoreSecondTaps } from "./taps.js";
import { html, render } from "./vendor/htm-preact.js";

export * from "./vendor/htm-preact.js";

export const pageData = JSON.parse(document.getElementById("page-data").textContent);

export function mount(Page) {
  ignoreSecondTaps();
  document.body.replaceChildren();
  render(html`<${Page} />`, document.body);
}

// Scripts are served under a version, so that phones can keep them. This gives a /static/ path the same one.
export const versioned = (path) => new URL(path.replace("/static/", "../"), import.meta.url).pathname;

// A `game`'s stylesheet is in force only while the page shows that game.
export function addStylesheet(path, game) {
  const href = versioned(path);
  if (document.querySelector(`link[href="${href}"]`)) return;
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  if (game) link.dataset.game = game;
  document.head.append(link);
}

export const plural = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;
