/** Holds the latest snapshot of a table, and sends all requests about the table to the server. */

/** @import { ChatLine } from "../chat/types.js" */
/** @import { Action, Snapshot } from "./types.js" */
import { request } from "./api.js";
import { setClock } from "./clock.js";
import { Connection } from "./connection.js";
import { byId } from "./dom.js";
import { toast } from "./toast.js";

/** @typedef {(snapshot: Snapshot, before: Snapshot | null) => void} Watcher */

export class LiveTable {
  /** @param {Snapshot} snapshot */
  constructor(snapshot) {
    this.snapshot = snapshot;
    /** @type {Watcher[]} */
    this.watchers = [];
    /** @type {(line: ChatLine) => void} */
    this.onChat = () => {};
    setClock(snapshot.server_time);
    const reconnecting = byId("offline").textContent;
    this.connection = new Connection(`/ws/v1/tables/${snapshot.id}/`, {
      onSnapshot: (pushed) => this.accept(pushed),
      onHeartbeat: (version) => version > this.snapshot.version && this.refresh(),
      onChat: (line) => this.onChat(line),
      onStatus: (connected, reason) => {
        if (!connected) byId("offline").textContent = reason ?? reconnecting;
        byId("offline").hidden = connected;
        byId("table").dataset.connected = String(connected);
      },
    });
  }

  /**
   * Calls `watcher` now, and after every change.
   * @param {Watcher} watcher
   */
  watch(watcher) {
    this.watchers.push(watcher);
    watcher(this.snapshot, null);
  }

  /** @param {Snapshot} snapshot */
  accept(snapshot) {
    const before = this.snapshot;
    if (snapshot.version < before.version) return;
    this.snapshot = snapshot;
    setClock(snapshot.server_time);
    for (const watcher of this.watchers) watcher(snapshot, before);
  }

  /** Calls the watchers again, because something that is shown beside the snapshot has changed. */
  redraw() {
    for (const watcher of this.watchers) watcher(this.snapshot, this.snapshot);
  }

  async refresh() {
    const snapshot = await this.request("");
    if (snapshot) this.accept(snapshot);
  }

  /**
   * @param {Snapshot["turn_id"]} turnId The turn in which the player chose it.
   * @param {Action} action
   * @returns {Promise<boolean>} Whether it was accepted. If not, the player has been told why.
   */
  async act(turnId, action) {
    const refusal = await this.connection.act(turnId, action);
    if (refusal !== null) toast(refusal);
    return refusal === null;
  }

  /**
   * Posts to a route that answers with this table's snapshot.
   * @param {string} route
   * @param {object} body
   */
  async command(route, body = {}) {
    const snapshot = await this.request(route, body);
    if (snapshot) this.accept(snapshot);
    return snapshot !== null;
  }

  /**
   * @param {string} route Under the table's address in the API.
   * @param {object} [body] Makes it a POST.
   * @returns {Promise<any>} The answer; or null, once the player has been told what went wrong.
   */
  request(route, body) {
    return request(`tables/${this.snapshot.id}/${route}`, body);
  }
}
