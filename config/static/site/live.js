/** Paces the polls of a page's live part, and says when they fail. */

const PATIENCE_MS = 8000;
const FIRST_REST_MS = 2000;
const LONGEST_REST_MS = 10000;

const notice = /** @type {HTMLElement} */ (document.getElementById("offline"));
let heardAt = new Date();
let failures = 0;
let restUntil = 0;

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
  /** @type {HTMLElement} */ (notice.querySelector("time")).textContent = heardAt.toTimeString().slice(0, 8);
  notice.hidden = false;
}

function pollNow() {
  restUntil = 0;
  document.getElementById("live")?.dispatchEvent(new Event("wake"));
}

onPoll("htmx:configRequest", (event) => {
  event.detail.timeout = PATIENCE_MS * (failures ? 2 : 1); // a very slow link must get through in the end
  if (document.hidden || Date.now() < restUntil) event.preventDefault();
});

onPoll("htmx:afterRequest", ({ detail: { xhr } }) => {
  if (xhr.status >= 200 && xhr.status < 300) {
    heardAt = new Date();
    failures = 0;
    notice.hidden = true;
  } else {
    // By chance, so that a hall's pages do not all come back together.
    restUntil = Date.now() + Math.random() * Math.min(FIRST_REST_MS * 2 ** failures++, LONGEST_REST_MS);
    showOffline();
  }
});

window.addEventListener("offline", showOffline);
window.addEventListener("online", pollNow);
document.addEventListener("visibilitychange", pollNow);

export {}; // so that tsc keeps these names to this file
