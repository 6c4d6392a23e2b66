/** Keeps the call banner up to date without polling: the person's own socket says when to fetch it. */

const TICK_MS = 5000;
const SILENCE_MS = 25_000; // two missed heartbeats

const banner = /** @type {HTMLElement} */ (document.getElementById("call"));
/** @type {WebSocket | null} */
let socket = null;
let heardAt = 0;
let fetchFailed = false;

function fetchBanner() {
  banner.dispatchEvent(new Event("called"));
}

/** A hidden page holds no socket. */
function reconnect() {
  socket?.close();
  socket = null;
  if (document.hidden) return;
  heardAt = Date.now();
  socket = new WebSocket(`${location.protocol.replace("http", "ws")}//${location.host}/ws/v1/me/?page`);
  socket.onmessage = ({ data }) => {
    heardAt = Date.now();
    if (JSON.parse(data).table) fetchBanner();
  };
}

function tick() {
  if (document.hidden) return;
  const isDeaf = socket?.readyState === WebSocket.CLOSED || Date.now() - heardAt > SILENCE_MS;
  if (isDeaf) reconnect();
  // The socket does not say when a call ends.
  if (isDeaf || fetchFailed || banner.children.length) fetchBanner();
}

function onVisibilityChange() {
  reconnect();
  if (!document.hidden) fetchBanner();
}

const timer = setInterval(tick, TICK_MS);
document.addEventListener("visibilitychange", onVisibilityChange);
banner.addEventListener("htmx:afterRequest", (event) => {
  const { successful, xhr } = /** @type {CustomEvent} */ (event).detail;
  fetchFailed = !successful;
  if (xhr.status === 286) clearInterval(timer); // htmx's "stop polling": they have logged out
});
reconnect();
