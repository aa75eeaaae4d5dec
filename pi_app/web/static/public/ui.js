// What every page is built from. Text put into an html`` template always stays text.
import { html, render } from "./vendor/htm-preact.js";

export * from "./vendor/htm-preact.js";

export const pageData = JSON.parse(document.getElementById("page-data").textContent);

export function mount(Page) {
  document.body.replaceChildren();
  render(html`<${Page} />`, document.body);
}

export function addStylesheet(href) {
  if (document.querySelector(`link[href="${href}"]`)) return;
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
}

export const plural = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;
