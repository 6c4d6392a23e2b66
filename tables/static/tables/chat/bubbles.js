/** Speech bubbles: a chat line shown for a moment above its speaker, clear of their played cards. */

/** @import { ChatLine } from "./types.js" */
import { byId, element } from "../shell/dom.js";

const SHORTEST_MS = 3000;
const MS_PER_CHARACTER = 60;
const MARGIN_PX = 4;

/**
 * Shows a line above a seat. Bubbles have their own layer, because a seat is redrawn after every move.
 * @param {number} seat
 * @param {ChatLine} line
 */
export function showBubble(seat, { text, is_emoji }) {
  const layer = byId("bubbles");
  const portrait = portraitOf(seat);
  if (!portrait) return;
  layer.querySelector(`[data-bubble="${seat}"]`)?.remove();
  const words = element("span", { dir: "auto" }, text);
  const bubble = element("p.chat-bubble", { "data-bubble": seat, "data-emoji": is_emoji }, words);
  layer.append(bubble);

  const frame = layer.getBoundingClientRect();
  const { left, top, width } = portrait.getBoundingClientRect();
  const x = Math.max(MARGIN_PX, Math.min(left - frame.left, frame.width - bubble.offsetWidth - MARGIN_PX));
  bubble.style.left = `${x}px`;
  bubble.style.top = `${Math.max(MARGIN_PX, top - frame.top - bubble.offsetHeight)}px`;
  bubble.style.setProperty("--tail", `${left - frame.left + width / 2 - x}px`);
  setTimeout(() => bubble.remove(), SHORTEST_MS + MS_PER_CHARACTER * text.length);
}

/**
 * The seat's visible avatar: in the result, in the waiting room or at the table.
 * @param {number} seat
 */
function portraitOf(seat) {
  return ["result-seat", "room-seat", "seat"]
    .map((kind) => document.querySelector(`[data-${kind}="${seat}"] .avatar`))
    .find((avatar) => avatar?.clientWidth);
}
