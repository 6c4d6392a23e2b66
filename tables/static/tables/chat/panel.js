/** The chat of a table or a lobby: its log, the ways to speak, and the mutes. */

/** @import { ChatLine, Preset, Terms, Words } from "./types.js" */
import { randomId } from "../shell/connection.js";
import { button, part, show } from "../shell/dom.js";
import { fill } from "../shell/words.js";
import { mountComposer } from "./composer.js";
import { Log } from "./log.js";

const REQUEST_MS = 8000;

export class Panel {
  /** @param {(line: ChatLine) => void} onSaid Told of each line sent from here. */
  constructor(onSaid) {
    // A sheet takes the panel out of the document when it closes, so its parts are looked up once.
    this.root = part("chat");
    this.earlier = part("chat-earlier");
    this.notice = part("chat-notice");
    this.status = part("chat-status");
    this.emoji = part("chat-emoji");
    this.phrases = part("chat-phrases");
    this.composer = part("chat-composer");
    this.entry = part("chat-entry");
    this.muteHere = /** @type {HTMLInputElement} */ (part("chat-mute-here"));
    this.muteAll = /** @type {HTMLInputElement} */ (part("chat-mute-all"));
    this.route = this.root.dataset.route ?? "";
    this.ownId = this.root.dataset.user ?? "";
    this.log = new Log(part("chat-log"), this.ownId, (line) => this.block(line));
    this.onSaid = onSaid;
    this.earlierQuery = "";
    this.isSending = false;
    /** Sent again with the same id, a message whose answer was lost is not said twice. */
    this.requestId = randomId();

    const field = /** @type {HTMLInputElement} */ (part("chat-field"));
    mountComposer(field, part("chat-send"), (text) => this.say({ text }));
    const codeField = /** @type {HTMLInputElement} */ (part("chat-code"));
    mountComposer(codeField, part("chat-enter"), (code) => this.enter(code));
    this.earlier.addEventListener("click", () => this.loadPage(this.earlierQuery));
    this.muteHere.addEventListener("change", () => this.mute(`${this.route}mute/`, this.muteHere));
    this.muteAll.addEventListener("change", () => this.mute("chat/mute/", this.muteAll));
  }

  /** Starts again from the newest lines. */
  async reload() {
    this.log.clear();
    await Promise.all([this.loadTerms(), this.loadPage("")]);
    this.log.scrollToEnd();
  }

  /**
   * @param {string} query
   * @returns {Promise<ChatLine[]>}
   */
  async loadPage(query) {
    const page = await this.request(this.route + query);
    if (!page) return [];
    this.earlier.hidden = page.next === null;
    this.earlierQuery = page.next ? new URL(page.next, location.href).search : "";
    this.log.add(page.results);
    return page.results;
  }

  /**
   * @param {number} after A line's id.
   * @returns {Promise<ChatLine[]>}
   */
  async loadAfter(after) {
    const lines = (await this.request(`${this.route}?after=${after}`))?.results ?? [];
    this.log.add(lines);
    return lines;
  }

  async loadTerms() {
    /** @type {Terms | null} */
    const terms = await this.request(`${this.route}terms/`);
    if (!terms) return;
    /** @param {Preset[]} presets */
    const buttons = (presets) =>
      (terms.may_speak ? presets : []).map(({ code, text }) =>
        button("button", { "data-preset": code }, () => this.say({ preset: code }), text),
      );
    show(this.emoji, ...buttons(terms.emoji));
    show(this.phrases, ...buttons(terms.phrases));
    const codeHint =
      terms.room_code &&
      fill(gettext("Friends who come late need room code %(code)s to chat."), { code: terms.room_code });
    const muted = terms.muted_here || terms.muted_everywhere;
    show(this.notice, muted ? gettext("Muted: you do not see what others say.") : (terms.notice ?? codeHint));
    this.entry.hidden = !terms.needs_code;
    this.composer.hidden = !terms.may_type;
    this.muteHere.checked = terms.muted_here;
    this.muteAll.checked = terms.muted_everywhere;
  }

  /** @param {Words} words */
  async say(words) {
    if (this.isSending) return false;
    this.isSending = true;
    this.tell("");
    /** @type {ChatLine | null} */
    const line = await this.request(this.route, { id: this.requestId, ...words });
    this.isSending = false;
    if (!line) return false;
    this.requestId = randomId();
    this.log.add([line]);
    this.log.scrollToEnd();
    this.onSaid(line);
    return true;
  }

  /** @param {string} code The room's. */
  async enter(code) {
    if (!(await this.request(`${this.route}enter/`, { code }))) return false;
    this.tell("");
    await this.reload();
    return true;
  }

  /** @param {ChatLine} line */
  async block({ user, name }) {
    if (!(await this.request("chat/blocks/", { user }))) return;
    await this.reload();
    this.tell(fill(gettext("%(name)s is blocked. You can undo this in the chat settings."), { name }));
  }

  /**
   * @param {string} route
   * @param {HTMLInputElement} box
   */
  async mute(route, box) {
    if (await this.request(route, { on: box.checked })) await this.reload();
    else box.checked = !box.checked;
  }

  /** @param {string} message */
  tell(message) {
    show(this.status, message);
  }

  /**
   * @param {string} route Under the API's root.
   * @param {object} [body] Makes it a POST.
   * @returns {Promise<any>} The answer; or null, once the reader has been told what went wrong.
   */
  async request(route, body) {
    const silence = gettext("The server did not answer. Please try again.");
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), REQUEST_MS);
    try {
      const response = await fetch(`/api/v1/${route}`, {
        method: body ? "POST" : "GET",
        headers: { "Content-Type": "application/json", "X-CSRFToken": this.root.dataset.csrf ?? "" },
        body: body && JSON.stringify(body),
        cache: "no-store",
        signal: patience.signal,
      });
      const answer = await response.json();
      if (this.status.textContent === silence) this.tell("");
      if (response.ok) return answer;
      this.tell(answer.message);
    } catch {
      this.tell(silence);
    } finally {
      clearTimeout(timer);
    }
    return null;
  }
}
