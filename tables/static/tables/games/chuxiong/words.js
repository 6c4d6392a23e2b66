/** The names of Chuxiong's calls, leads and suits. */

/** @import { BidValue } from "./types.js" */
import { suitName } from "../../shell/words.js";

/** @type {Record<string, string>} */
export const LEADS = {
  single: pgettext("table shape", "Single"),
  pair: pgettext("table shape", "Pair"),
  tractor: pgettext("table shape", "Tractor"),
  throw: pgettext("table shape", "Throw"),
  dragon: pgettext("table shape", "Dragon"),
};

/** @type {Record<string, string>} */
export const CALLOUTS = {
  ruff: pgettext("callout", "Ruff"),
  overruff: pgettext("callout", "Overruff"),
  dragon: LEADS.dragon,
};

export const SPRING = pgettext("callout", "Spring");
export const FAILED_THROW = pgettext("callout", "Throw failed");

/** @param {BidValue | "pass"} value */
export function callName(value) {
  if (value === "pass") return pgettext("bid", "Pass");
  return value === "spring" ? SPRING : `${value}`;
}

/** @param {string} trump */
export function trumpName(trump) {
  return trump === "none" ? pgettext("trump", "No trump") : suitName(trump);
}

/**
 * The factors of what is at stake.
 * @type {Record<string, string>}
 */
export const FACTORS = {
  made: pgettext("at stake", "Making the bid"),
  spring: pgettext("at stake", "Spring"),
  bid_spring: pgettext("at stake", "A bid of spring"),
  down: pgettext("at stake", "Short of the bid"),
  far_down: pgettext("at stake", "Under half the bid"),
  shut_out: pgettext("at stake", "No points"),
  blind: pgettext("at stake", "Kitty left alone"),
  farmers: pgettext("at stake", "Farmers"),
};
