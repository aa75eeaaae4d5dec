// A browser never asks again for a script or stylesheet that it failed to fetch, so one dropped request would leave a
// page blank for good. This reloads such a page once the table answers. It is not a module, so that it runs first.
{
  const RETRY_MS = 2000;

  /** A file that the table refuses or lacks would fail again, so it causes no reload. @param {string} url */
  const reloadOnceServed = async (url) => {
    const response = await fetch(url, { method: "HEAD", cache: "no-store" }).catch(() => null);
    if (!response) setTimeout(reloadOnceServed, RETRY_MS, url);
    else if (response.ok) location.reload();
  };

  addEventListener(
    "error",
    ({ target }) => {
      if (target instanceof HTMLScriptElement) setTimeout(reloadOnceServed, RETRY_MS, target.src);
      if (target instanceof HTMLLinkElement && target.rel === "stylesheet") setTimeout(reloadOnceServed, RETRY_MS, target.href);
    },
    { capture: true },
  );
}
