/** The sheet that a tap on an avatar opens: who the player is, and their record in this game. */

/** @import { LiveTable } from "./live_table.js" */
/** @import { Content, Occupant } from "./types.js" */
import { byId, element, setContent } from "./dom.js";
import { avatar, occupantOf } from "./people.js";
import { openSheet } from "./sheet.js";

/** @typedef {{ url: string, lines: { label: string, value: string }[] }} Card */

/**
 * @param {LiveTable} table
 * @param {() => number | null} ownSeat Where the reader sits. They may change their avatar.
 */
export function mountPlayerCards(table, ownSeat = () => table.snapshot.seat) {
  byId("table").addEventListener("click", ({ target }) => {
    const seat = target instanceof Element && target.closest("[data-player]")?.getAttribute("data-player");
    if (!seat) return;
    const { snapshot } = table;
    const occupant = occupantOf(snapshot, Number(seat));
    const record = element("div", { role: "status" }, element("p.muted", {}, gettext("Loading…")));
    const links = element("div.buttons");
    openSheet(occupant.name, element("div.player-card", {}, avatar(occupant, Number(seat)), record), links);
    fillIn(record, links, occupant, snapshot.rules.game, Number(seat) === ownSeat());
  });
}

/**
 * @param {HTMLElement} record
 * @param {HTMLElement} links
 * @param {Occupant} occupant
 * @param {string} game
 * @param {boolean} isOwn
 */
async function fillIn(record, links, { user, bot }, game, isOwn) {
  if (bot !== null)
    return setContent(record, element("p", {}, gettext("One of this site’s bots. It sees only its own cards.")));
  const card = user === null ? gettext("This account has been deleted.") : await fetchCard(user, game);
  if (typeof card === "string") return setContent(record, element("p.muted", {}, card));
  const lines = card.lines.flatMap(({ label, value }) => [element("dt", {}, label), element("dd", {}, value)]);
  setContent(record, element("dl.facts", {}, ...lines));
  setContent(
    links,
    isOwn && link(`/accounts/avatar/?next=${encodeURIComponent(location.pathname)}`, gettext("Change your avatar")),
    link(card.url, gettext("Full record"), "_blank"), // in a new tab, so that the table stays open
  );
}

/**
 * @param {string | number} user
 * @param {string} game
 * @returns {Promise<Card | string>} The card, or why there is none.
 */
async function fetchCard(user, game) {
  try {
    const response = await fetch(`/api/v1/users/${user}/card/?game=${game}`);
    const answer = await response.json();
    return response.ok ? answer : answer.message;
  } catch {
    return gettext("The server did not answer. Please try again.");
  }
}

/**
 * @param {string} href
 * @param {string} label
 * @param {string} [target]
 * @returns {Content}
 */
function link(href, label, target) {
  return element("a.button", { href, target }, label);
}
