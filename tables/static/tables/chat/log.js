/** The list of what has been said. A tap on a name offers to block that person. */

/** @import { ChatLine } from "./types.js" */
import { button, element } from "../shell/dom.js";

const NEAR_THE_END_PX = 40;

export class Log {
  /**
   * @param {HTMLElement} list
   * @param {string} ownId
   * @param {(line: ChatLine) => void} onBlock
   */
  constructor(list, ownId, onBlock) {
    this.list = list;
    this.ownId = ownId;
    this.onBlock = onBlock;
    /** @type {Map<number, HTMLElement>} */
    this.rows = new Map();
  }

  /**
   * Adds lines, which may be out of order or repeated. If the reader has scrolled up, their position is kept.
   * @param {ChatLine[]} lines
   */
  add(lines) {
    const { list, rows } = this;
    const fromTheEnd = list.scrollHeight - list.scrollTop;
    const wasAtTheEnd = fromTheEnd - list.clientHeight < NEAR_THE_END_PX;
    const first = list.firstElementChild;
    for (const line of lines) {
      const id = Number(line.id);
      if (rows.has(id)) continue;
      const row = this.draw(line);
      const next = Math.min(...[...rows.keys()].filter((other) => other > id));
      list.insertBefore(row, rows.get(next) ?? null);
      rows.set(id, row);
    }
    if (first && first !== list.firstElementChild) list.scrollTop = list.scrollHeight - fromTheEnd;
    else if (wasAtTheEnd) this.scrollToEnd();
  }

  clear() {
    this.rows.clear();
    this.list.replaceChildren();
  }

  scrollToEnd() {
    this.list.scrollTop = this.list.scrollHeight;
  }

  /** @param {ChatLine} line */
  draw(line) {
    const own = line.user === this.ownId;
    const block = button("button.chat-block", { hidden: true }, () => this.onBlock(line), pgettext("chat", "Block"));
    /** @type {() => void} */
    const offerBlock = () => name.setAttribute("aria-expanded", String(!block.toggleAttribute("hidden")));
    const name = own
      ? element("bdi.chat-name", {}, line.name)
      : button("button.chat-name", { "aria-expanded": "false" }, offerBlock, element("bdi", {}, line.name));
    return element(
      "li",
      { "data-own": own },
      element("div.chat-byline", {}, name, element("time", { datetime: line.said_at }, when(line)), !own && block),
      element("p.chat-text", { dir: "auto", "data-emoji": line.is_emoji }, line.text),
    );
  }
}

/** @param {ChatLine} line */
function when({ said_at }) {
  const moment = new Date(said_at);
  const time = moment.toTimeString().slice(0, 5);
  if (moment.toDateString() === new Date().toDateString()) return time;
  return `${moment.toLocaleDateString(document.documentElement.lang, { month: "short", day: "numeric" })} ${time}`;
}
