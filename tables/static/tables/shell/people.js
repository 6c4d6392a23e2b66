/** How a person or a bot is shown, in the room, at the table and in the result. */

/** @import { Occupant, Snapshot } from "./types.js" */
import { element } from "./dom.js";

const TINTS = 6;
const ANIMALS = 8; // in art/animals.svg

/**
 * Draws an avatar. Its animal depends on the user, and its background colour on the seat.
 * @param {Occupant} occupant
 * @param {number} seat
 * @param {string | null} role A landlord and a farmer each wear their hat.
 */
export function avatar({ user, bot }, seat, role = null) {
  const attributes = { "aria-hidden": "true", "data-tint": seat % TINTS, "data-bot": bot !== null, "data-role": role };
  const made = element("span.avatar", attributes);
  made.style.setProperty("--animal", `${Number(user) % ANIMALS}`);
  return made;
}

/** @param {Occupant} occupant */
export function nameOf({ name }) {
  return element("bdi.name", {}, name);
}

/**
 * A label for a seat that no person is playing. The site's own bots need none, since their names say so.
 * @param {Occupant} occupant
 */
export function stateChip({ bot, is_bot: isBot, left, auto_play }) {
  if (bot !== null) return null;
  if (isBot) return chip("bot", pgettext("seat", "Bot"));
  if (left) return chip("left", pgettext("seat", "Away"));
  return auto_play ? chip("auto-play", pgettext("seat", "Auto")) : null;
}

/**
 * @param {string} kind
 * @param {string} text
 */
export function chip(kind, text) {
  return element("span.chip", { "data-chip": kind }, text);
}

/** @param {string} role */
export function roleName(role) {
  return role === "landlord" ? pgettext("role", "Landlord") : pgettext("role", "Farmer");
}

/**
 * Returns who sits in a seat during play. A seat is empty then only if its account was deleted.
 * @param {Snapshot} snapshot
 * @param {number} seat
 * @returns {Occupant}
 */
export function occupantOf({ seats }, seat) {
  return seats[seat] ?? { name: "?", user: null, bot: null, is_bot: false, ready: false, auto_play: false, left: true };
}

/**
 * Whether the server is moving for the viewer.
 * @param {Snapshot} snapshot
 */
export function isOnAutoPlay({ status, seat, seats }) {
  const occupant = seat === null ? null : seats[seat];
  return status === "playing" && Boolean(occupant?.auto_play || occupant?.left);
}
