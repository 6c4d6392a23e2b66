/** Keeps the call banner up to date without polling: the person's own socket says when to fetch it. */

const TICK_MS = 5000;
const SILENCE_MS = 25_000; // two missed heartbeats
const LOGGED_OUT = 4401;

const banner = /** @type {HTMLElement} */ (document.getElementById("call"));
/** @type {WebSocket | null} */
let socket = null;
let lastMessageAt = 0;
let fetchFailed = false;

function fetchBanner() {
  banner.dispatchEvent(new Event("called"));
}

/**
 * Closes the socket, and opens a new one unless the page is hidden.
 * @param {(() => void) | null} onOpen
 */
function reconnect(onOpen) {
  socket?.close();
  socket = null;
  if (document.hidden) return;
  lastMessageAt = Date.now();
  socket = new WebSocket(`${location.protocol.replace("http", "ws")}//${location.host}/ws/v1/me/?page`);
  socket.onopen = onOpen;
  socket.onclose = ({ code }) => code === LOGGED_OUT && clearInterval(timer);
  socket.onmessage = ({ data }) => {
    lastMessageAt = Date.now();
    if (JSON.parse(data).table) fetchBanner();
  };
}

function tick() {
  if (document.hidden) return;
  const isDisconnected = socket?.readyState === WebSocket.CLOSED || Date.now() - lastMessageAt > SILENCE_MS;
  if (isDisconnected) reconnect(fetchBanner);
  else if (fetchFailed || banner.children.length) fetchBanner(); // the socket does not say when a call ends
}

function onVisibilityChange() {
  reconnect(null);
  if (!document.hidden) fetchBanner();
}

const timer = setInterval(tick, TICK_MS);
document.addEventListener("visibilitychange", onVisibilityChange);
banner.addEventListener("htmx:afterRequest", (event) => {
  const { successful, xhr } = /** @type {CustomEvent} */ (event).detail;
  fetchFailed = !successful;
  if (xhr.status === 286) clearInterval(timer); // htmx's "stop polling": they have logged out
});
reconnect(null);
