/** Chuxiong's board: trump, the bid, the landlord's points, and the points needed for the next payout. */

/** @import { Content } from "../../shell/types.js" */
/** @import { ChuxiongView, Row } from "./types.js" */
import { element } from "../../shell/dom.js";
import { figure, pip } from "../../shell/pieces.js";
import { fill } from "../../shell/words.js";
import { callName, trumpName } from "./words.js";

/**
 * @param {ChuxiongView} view
 * @returns {Content[]}
 */
export function board(view) {
  return [
    trumpTile(view.trump),
    figure("bid", pgettext("board", "Bid"), view.bid === null ? "–" : callName(view.bid)),
    figure("points", pgettext("board", "Landlord has"), view.points),
    figure("trick", pgettext("board", "In trick"), view.trick?.points ?? 0),
  ];
}

/** @param {string | null} trump */
function trumpTile(trump) {
  const caption = pgettext("board", "Trump");
  const label = `${caption}: ${trump ? trumpName(trump) : "–"}`;
  const sign = trump === "none" ? element("b", {}, pgettext("trump tile", "NT")) : trump && pip(trump);
  return element(
    "span.trump",
    { role: "img", "aria-label": label, "data-trump": trump },
    sign ?? element("b", {}, "?"),
    element("small", {}, caption),
  );
}

/**
 * @param {ChuxiongView} view
 * @returns {Content[]}
 */
export function strip(view) {
  const { row, bid, points } = view;
  if (!row) return [element("div.payout", {}, element("span", {}, gettext("The highest bidder is the landlord")))];
  const meter = typeof bid === "number" && element("progress", { max: bid, value: points, "aria-hidden": "true" });
  return [element("div.payout", {}, meter, element("span", {}, standing(view, row)), element("b", {}, goal(view)))];
}

/**
 * @param {ChuxiongView} view
 * @param {Row} row
 */
function standing({ kitty_left: kittyLeft, rules }, row) {
  const factor = kittyLeft ? rules.payouts.blind : 1;
  const now = fill(gettext("Landlord now %(payout)s"), { payout: payout(row.payout * factor) });
  return kittyLeft ? `${now} ${fill(gettext("(kitty left ×%(factor)s)"), { factor })}` : now;
}

/** @param {ChuxiongView} view */
function goal({ next_row: next, spring, phase }) {
  if (!next) return spring && phase !== "over" && gettext("Must win every trick");
  return fill(gettext("%(missing)s more for %(payout)s"), { missing: next.missing, payout: payout(next.payout) });
}

/** @param {number} stakes */
function payout(stakes) {
  const wording = stakes > 0 ? pgettext("payout", "+%(stakes)s") : pgettext("payout", "−%(stakes)s");
  return fill(wording, { stakes: Math.abs(stakes) });
}
