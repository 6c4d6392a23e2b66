/** Gives the polls of a page's live part a timeout and a backoff, and shows a notice when they fail. */

const TIMEOUT_MS = 8000;
const FIRST_BACKOFF_MS = 2000;
const MAX_BACKOFF_MS = 10000;

const notice = /** @type {HTMLElement} */ (document.getElementById("offline"));
let lastSuccessAt = new Date();
let failures = 0;
let retryAt = 0;

/**
 * @param {string} name
 * @param {(event: CustomEvent) => void} listener
 */
function onPoll(name, listener) {
  document.addEventListener(name, (event) => {
    if (event instanceof CustomEvent && event.detail.elt.id === "live") listener(event);
  });
}

function showOffline() {
  /** @type {HTMLElement} */ (notice.querySelector("time")).textContent = lastSuccessAt.toTimeString().slice(0, 8);
  notice.hidden = false;
}

function pollNow() {
  retryAt = 0;
  document.getElementById("live")?.dispatchEvent(new Event("wake"));
}

onPoll("htmx:configRequest", (event) => {
  event.detail.timeout = TIMEOUT_MS * (failures ? 2 : 1); // a very slow link must get through in the end
  if (document.hidden || Date.now() < retryAt) event.preventDefault();
});

onPoll("htmx:afterRequest", ({ detail: { xhr } }) => {
  if (xhr.status >= 200 && xhr.status < 300) {
    lastSuccessAt = new Date();
    failures = 0;
    notice.hidden = true;
  } else {
    // The wait is random, so that the phones in a hall do not all retry at the same moment.
    retryAt = Date.now() + Math.random() * Math.min(FIRST_BACKOFF_MS * 2 ** failures++, MAX_BACKOFF_MS);
    showOffline();
  }
});

window.addEventListener("offline", showOffline);
window.addEventListener("online", pollNow);
document.addEventListener("visibilitychange", pollNow);

export {}; // so that tsc keeps these names to this file
