/** The one figure for all that a seat stands to win or lose, and the sheet that itemises it. */

/** @import { LiveTable } from "./live_table.js" */
/** @import { AtStake, Game } from "./types.js" */
import { byId, element, setContent } from "./dom.js";
import { openSheet } from "./sheet.js";
import { fill } from "./words.js";

/**
 * @param {LiveTable} table
 * @param {Game} game
 */
export function mountStake(table, game) {
  const button = byId("stake");
  const items = element("dl.facts.stake-items");
  const note = element("p.muted");
  button.addEventListener("click", () => openSheet(gettext("What is at stake"), items, note));
  // The sheet's content is redrawn too, as play goes on while it is open.
  table.watch(({ view, seats, outcome }) => {
    const isVoid = view?.phase === "over" && (view.landlord === null || outcome?.headline.code === "voided");
    button.hidden = !view || isVoid;
    if (!view) return;
    const caption = element("small", {}, pgettext("board", "At stake"));
    setContent(button, caption, element("b", {}, `${view.at_stake.points}`));
    setContent(items, ...itemise(view.at_stake, game));
    setContent(note, explain(seats[view.at_stake.seat ?? -1]?.name, view.landlord !== null));
  });
}

/**
 * @param {AtStake} atStake
 * @param {Game} game
 */
function itemise({ points, items }, game) {
  /** @type {Record<string, string>} */
  const names = { stake: pgettext("at stake", "Stake"), ...game.factorNames };
  const lines = items.map(({ code, value }, index) => [names[code] ?? code, index ? `×${value}` : `${value}`]);
  lines.push([pgettext("at stake", "Points at stake"), `${points}`]);
  return lines.flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]);
}

/**
 * @param {string | undefined} name Whose figure it is. A spectator is shown the landlord's.
 * @param {boolean} hasLandlord
 */
function explain(name, hasLandlord) {
  if (!hasLandlord) return gettext("This is for a farmer. The landlord wins or loses against each farmer.");
  return name && fill(gettext("This is what %(name)s wins or loses in this hand, as it stands."), { name });
}
