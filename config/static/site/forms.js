/**
 * Gives every form an idempotency key, and opens folded sections that have errors.
 * It is a blocking script, so that it is ready for the first tap.
 */

{
  const STORAGE_KEY = "dizhu.form-key";
  const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

  /** The server handles a form once for each key. If it is sent again, the server repeats its response. */
  let key = newKey();

  /**
   * A page gets a new key each time it is shown, except when the user goes Back to the last page that was shown.
   * In that case the form's response never arrived, and sending the form again must not repeat its effect.
   * @param {PageTransitionEvent} event
   */
  const chooseKey = (event) => {
    const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    if (event.persisted) key = newKey();
    try {
      const last = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "{}");
      if ((event.persisted || navigation?.type === "back_forward") && last.page === location.href) key = last.key;
      sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ page: location.href, key }));
    } catch {
      // Some in-app browsers forbid storage. A second tap is still safe there.
    }
  };

  /** @param {HTMLFormElement} form @param {string} name @param {string} value */
  const setField = (form, name, value) => {
    form.querySelector(`input[name=${name}]`)?.remove();
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  };

  /** A browser cannot show an error inside a closed <details>, so the submit button would seem to do nothing.
   * @param {Element} element */
  const unfold = (element) => {
    for (const part of document.querySelectorAll("details")) if (part.contains(element)) part.open = true;
  };

  window.addEventListener("pageshow", chooseKey);
  document.addEventListener("invalid", (event) => unfold(/** @type {Element} */ (event.target)), true);
  document.addEventListener("DOMContentLoaded", () => {
    for (const error of document.querySelectorAll(".field-error, .errorlist")) unfold(error);
  });
  document.addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (form.getAttribute("method") === "post") setField(form, "idempotency_key", key);
    // A script may have changed the address since the page was made, as a replay does at each step.
    if (form.matches(".languages")) setField(form, "next", location.href.slice(location.origin.length));
  });
}
