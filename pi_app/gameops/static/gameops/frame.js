// The heading of each GameOps page, with the way to the others.
import { html, pageData } from "../public/ui.js";

const PAGES = { "/gameops": "Streak", "/gameops/hints": "Hints", "/gameops/report": "Report" };

export const Heading = ({ title, children }) =>
  html`<header class="row wrap">
    <h1 class="grow">${title}</h1>
    <nav class="row wrap">
      ${pageData.role === "ref" && html`<a class="button plain" href="/ref">‹ Ref’s page</a>`}
      ${!pageData.console &&
      Object.entries(PAGES).map(
        ([href, name]) => href !== location.pathname && html`<${PageLink} href=${href}>${name}<//>`,
      )}
      ${children}
    </nav>
  </header>`;

// Leaving the streak's page would silence its alarm, so GameOps's links from it open beside it.
function PageLink({ href, children }) {
  const beside = pageData.role === "gameops" && location.pathname === "/gameops";
  return html`<a class="button plain" href=${href} target=${beside ? "_blank" : null}>${children}</a>`;
}
