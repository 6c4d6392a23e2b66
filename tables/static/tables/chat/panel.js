/** The chat panel of a table or a club: the log, the phrases, the text field and the mute switches. */

/** @import { ChatLine, Preset, Terms, Words } from "./types.js" */
import { randomId } from "../shell/connection.js";
import { button, byId, setContent } from "../shell/dom.js";
import { fill } from "../shell/words.js";
import { mountComposer } from "./composer.js";
import { Log } from "./log.js";

const REQUEST_MS = 8000;

export class Panel {
  /** @param {(line: ChatLine) => void} onSaid Called with each line that this panel has sent. */
  constructor(onSaid) {
    // The panel is removed from the document when its sheet closes, so look its elements up now.
    this.root = byId("chat");
    this.earlier = byId("chat-earlier");
    this.notice = byId("chat-notice");
    this.status = byId("chat-status");
    this.emoji = byId("chat-emoji");
    this.phrases = byId("chat-phrases");
    this.composer = byId("chat-composer");
    this.entry = byId("chat-entry");
    this.muteHere = /** @type {HTMLInputElement} */ (byId("chat-mute-here"));
    this.muteAll = /** @type {HTMLInputElement} */ (byId("chat-mute-all"));
    this.route = this.root.dataset.route ?? "";
    this.ownId = this.root.dataset.user ?? "";
    this.log = new Log(byId("chat-log"), this.ownId, (line) => this.block(line));
    this.onSaid = onSaid;
    this.earlierQuery = "";
    this.isSending = false;
    /** A retry uses the same id, so that a message whose answer was lost is not posted twice. */
    this.requestId = randomId();

    const field = /** @type {HTMLInputElement} */ (byId("chat-field"));
    mountComposer(field, byId("chat-send"), (text) => this.say({ text }));
    const codeField = /** @type {HTMLInputElement} */ (byId("chat-code"));
    mountComposer(codeField, byId("chat-enter"), (code) => this.enter(code));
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
    setContent(this.emoji, ...buttons(terms.emoji));
    setContent(this.phrases, ...buttons(terms.phrases));
    const codeHint =
      terms.room_code &&
      fill(gettext("Friends who come late need room code %(code)s to chat."), { code: terms.room_code });
    const muted = terms.muted_here || terms.muted_everywhere;
    setContent(this.notice, muted ? gettext("Muted: you do not see what others say.") : (terms.notice ?? codeHint));
    this.entry.hidden = !terms.needs_code;
    this.composer.hidden = !terms.may_type;
    this.muteHere.checked = terms.muted_here;
    this.muteAll.checked = terms.muted_everywhere;
  }

  /** @param {Words} words */
  async say(words) {
    if (this.isSending) return false;
    this.isSending = true;
    this.showStatus("");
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
    this.showStatus("");
    await this.reload();
    return true;
  }

  /** @param {ChatLine} line */
  async block({ user, name }) {
    if (!(await this.request("chat/blocks/", { user }))) return;
    await this.reload();
    this.showStatus(fill(gettext("%(name)s is blocked. You can undo this in the chat settings."), { name }));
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
  showStatus(message) {
    setContent(this.status, message);
  }

  /**
   * @param {string} route Under the API's root.
   * @param {object} [body] Makes it a POST.
   * @returns {Promise<any>} The answer; or null, once the reader has been told what went wrong.
   */
  async request(route, body) {
    const noAnswer = gettext("The server did not answer. Please try again.");
    const controller = new AbortController();
    const timer = setTimeout(() => controller.abort(), REQUEST_MS);
    try {
      const response = await fetch(`/api/v1/${route}`, {
        method: body ? "POST" : "GET",
        headers: { "Content-Type": "application/json", "X-CSRFToken": this.root.dataset.csrf ?? "" },
        body: body && JSON.stringify(body),
        cache: "no-store",
        signal: controller.signal,
      });
      const answer = await response.json();
      if (this.status.textContent === noAnswer) this.showStatus("");
      if (response.ok) return answer;
      this.showStatus(answer.message);
    } catch {
      this.showStatus(noAnswer);
    } finally {
      clearTimeout(timer);
    }
    return null;
  }
}
