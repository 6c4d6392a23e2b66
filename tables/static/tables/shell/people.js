/** How a person or a bot is shown, in the room, at the table and in the result. */

/** @import { Content, Occupant, Snapshot } from "./types.js" */
import { element } from "./dom.js";
import { fill } from "./words.js";

const TINTS = 5;
const NOBODY = {
  name: "?",
  user: null,
  avatar: null,
  bot: null,
  is_bot: false,
  ready: false,
  auto_play: false,
  left: true,
};

/**
 * Draws the picture that a player chose. The site's bots share one, on a colour that depends on the seat.
 * @param {Pick<Occupant, "avatar" | "bot">} occupant
 * @param {number} seat
 * @param {string | null} role A landlord and a farmer each wear their hat.
 */
export function avatar({ avatar: name, bot }, seat, role = null) {
  const attributes = { "aria-hidden": "true", "data-tint": seat % TINTS, "data-bot": bot !== null, "data-role": role };
  const made = element("span.avatar", attributes);
  if (name) made.style.backgroundImage = `url("${new URL(`../../site/avatars/${name}.svg`, import.meta.url)}")`;
  return made;
}

/**
 * An avatar as a button. player_card.js answers a tap on it.
 * @param {Occupant} occupant
 * @param {number} seat
 * @param {string | null} role
 * @param {Content} label
 */
export function portrait(occupant, seat, role = null, label = null) {
  const about = fill(gettext("About %(name)s"), { name: occupant.name });
  const name = role ? `${about}, ${roleName(role)}` : about;
  const attributes = { type: "button", "aria-label": name, "aria-haspopup": "dialog", "data-player": seat };
  return element("button.portrait", attributes, avatar(occupant, seat, role), label);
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
  return seats[seat] ?? NOBODY;
}

/**
 * Whether the server is moving for the viewer.
 * @param {Snapshot} snapshot
 */
export function isOnAutoPlay({ status, seat, seats }) {
  const occupant = seat === null ? null : seats[seat];
  return status === "playing" && Boolean(occupant?.auto_play || occupant?.left);
}
