/**
 * The table's WebSocket. It reconnects by itself, and resends each request until the server answers it.
 * It also brings the calls to other tables, for call.js. Any other news becomes an event of the document.
 */

/** @import { ChatLine } from "../chat/types.js" */
/** @import { Action, Snapshot } from "./types.js" */

const SILENCE_MS = 13_000; // a little longer than the gap between heartbeats
const PING_MS = 2500;
const OPENING_MS = [8000, 15_000]; // longer after a failure: a busy server would have to start again from nothing
const RETRY_MS = [200, 1000, 2000, 4000]; // each is varied by half, so that a hall does not come back all at once
const LOGGED_OUT = 4401; // on this close code we reload, and the page explains why
const CALLS = ["table_ready", "room_waiting", "invitation"];

/** @typedef {{ type: "ack" } | { type: "error", code: string, message: string }} Answer */

/**
 * @typedef {object} Listener
 * @property {(snapshot: Snapshot) => void} onSnapshot
 * @property {(version: number) => void} onHeartbeat
 * @property {(line: ChatLine) => void} onChat
 * @property {(connected: boolean, reason: string | null) => void} onStatus
 */

export class Connection {
  /**
   * @param {string} path
   * @param {Listener} listener
   */
  constructor(path, listener) {
    this.url = `${location.protocol.replace("http", "ws")}//${location.host}${path}?page`;
    this.listener = listener;
    /** @type {WebSocket | null} */
    this.socket = null;
    /** @type {Map<string, { message: string, resolve: (answer: Answer) => void }>} */
    this.unanswered = new Map();
    this.failures = 0;
    /** @type {string | null} Why the server last closed the socket, if it said. */
    this.reason = null;
    this.timer = 0;

    document.addEventListener("visibilitychange", () => document.hidden || this.open());
    window.addEventListener("online", () => this.open());
    window.addEventListener("offline", () => this.ping());
    window.addEventListener("pageshow", (event) => event.persisted && this.open());
    this.open();
  }

  /**
   * @param {Snapshot["turn_id"]} turnId
   * @param {Action} action
   * @returns {Promise<string | null>} The reason if it was refused.
   */
  async act(turnId, action) {
    const answer = await this.request({ type: "action", turn_id: turnId, action });
    return answer.type === "error" ? answer.message : null;
  }

  /**
   * Sends a message with a new id, again after each reconnection, until the server answers it.
   * @param {{ type: string, [field: string]: unknown }} fields
   * @returns {Promise<Answer>}
   */
  request(fields) {
    const id = randomId();
    const message = JSON.stringify({ ...fields, id });
    return new Promise((resolve) => {
      this.unanswered.set(id, { message, resolve });
      if (this.send(message)) this.after(PING_MS, () => this.ping());
    });
  }

  open() {
    this.dropSocket();
    const socket = new WebSocket(this.url);
    socket.onopen = () => {
      if (this.failures) document.dispatchEvent(new Event("table:reconnected"));
      for (const { message } of this.unanswered.values()) socket.send(message);
    };
    socket.onmessage = (event) => this.receive(event.data);
    socket.onclose = (event) => (event.code === LOGGED_OUT ? location.reload() : this.retry());
    this.socket = socket;
    this.after(OPENING_MS[this.failures > 1 ? 1 : 0], () => this.retry());
  }

  /** Forgets the socket without waiting for it to close, which may take minutes if it is dead. */
  dropSocket() {
    if (!this.socket) return;
    Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null });
    this.socket.close();
    this.socket = null;
  }

  /** Closes the socket until the page is shown again. */
  suspend() {
    this.dropSocket();
    clearTimeout(this.timer);
  }

  retry() {
    this.dropSocket();
    this.listener.onStatus(false, this.reason);
    const pause = RETRY_MS[Math.min(this.failures++, RETRY_MS.length - 1)];
    this.after(pause * (0.5 + Math.random()), () => this.open());
  }

  ping() {
    if (this.send(JSON.stringify({ type: "ping" }))) this.after(PING_MS, () => this.retry());
    else this.retry();
  }

  /** @param {string} message */
  send(message) {
    if (this.socket?.readyState !== WebSocket.OPEN) return false;
    this.socket.send(message);
    return true;
  }

  /** @param {string} data */
  receive(data) {
    const message = JSON.parse(data);
    // An error with no request id gives the reason why the server is about to close the socket.
    if (message.type === "error" && message.id === null) {
      this.reason = message.message;
      return;
    }
    this.failures = 0;
    this.reason = null;
    this.after(SILENCE_MS, () => this.ping());
    this.listener.onStatus(true, null);
    if (message.type === "snapshot") this.listener.onSnapshot(message);
    else if (message.type === "heartbeat") this.listener.onHeartbeat(message.version);
    else if (message.type === "chat") this.listener.onChat(message.line);
    else if (CALLS.includes(message.type)) {
      document.dispatchEvent(new Event("table:called"));
    } else if (message.type === "ack" || message.type === "error") {
      this.unanswered.get(message.id)?.resolve(message);
      this.unanswered.delete(message.id);
    } else document.dispatchEvent(new CustomEvent(`table:${message.type}`, { detail: message }));
  }

  /**
   * Runs `step` after a delay. There is only one timer, so this cancels the step that was scheduled before.
   * @param {number} delay
   * @param {() => void} step
   */
  after(delay, step) {
    clearTimeout(this.timer);
    this.timer = setTimeout(step, delay);
  }
}

/** Returns a random request id. `crypto.randomUUID` is not available on plain HTTP. */
export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
