/**
 * Keeps the call banner up to date without polling: a socket says when to fetch it.
 * A table's page uses the table's socket (see shell/connection.js), and any other page opens the person's own.
 */

const TICK_MS = 5000;
const SILENCE_MS = 25_000; // two missed heartbeats
const SPREAD_MS = 20_000;
const LOGGED_OUT = 4401;

const banner = /** @type {HTMLElement} */ (document.getElementById("call"));
const needsSocket = !("atTable" in banner.dataset);
/** @type {WebSocket | null} */
let socket = null;
let lastMessageAt = 0;
let fetchFailed = false;
let catchingUp = 0;

function fetchBanner() {
  if (!document.hidden) banner.dispatchEvent(new Event("called"));
}

/** A new socket names the tables in play, but not a room that waits. A whole hall may have reconnected, so no hurry. */
function catchUp() {
  clearTimeout(catchingUp);
  catchingUp = setTimeout(fetchBanner, Math.random() * SPREAD_MS);
}

/**
 * Closes the socket, and opens a new one unless the page is hidden.
 * @param {(() => void) | null} onOpen
 */
function reconnect(onOpen) {
  socket?.close();
  socket = null;
  if (document.hidden || !needsSocket) return;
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
  if (needsSocket && isDisconnected) reconnect(catchUp);
  else if (fetchFailed || banner.children.length) fetchBanner(); // the socket does not say when a call ends
}

function onVisibilityChange() {
  reconnect(null);
  fetchBanner();
}

const timer = setInterval(tick, TICK_MS);
document.addEventListener("visibilitychange", onVisibilityChange);
document.addEventListener("table:called", fetchBanner);
document.addEventListener("table:reconnected", catchUp);
banner.addEventListener("htmx:afterRequest", (event) => {
  const { successful, xhr } = /** @type {CustomEvent} */ (event).detail;
  fetchFailed = !successful;
  if (xhr.status === 286) clearInterval(timer); // htmx's "stop polling": they have logged out
});
reconnect(null);
