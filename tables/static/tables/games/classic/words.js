/** The names of classic's shapes and calls. */

/** @import { Move } from "./types.js" */
import { fill } from "../../shell/words.js";

/** @type {Record<string, string>} */
export const SHAPES = {
  single: pgettext("table shape", "Single"),
  pair: pgettext("table shape", "Pair"),
  trio: pgettext("table shape", "Trio"),
  trio_single: pgettext("table shape", "Trio + single"),
  trio_pair: pgettext("table shape", "Trio + pair"),
  single_chain: pgettext("table shape", "Chain"),
  pair_chain: pgettext("table shape", "Chain of pairs"),
  trio_chain: pgettext("table shape", "Aeroplane"),
  aeroplane_singles: pgettext("table shape", "Aeroplane + singles"),
  aeroplane_pairs: pgettext("table shape", "Aeroplane + pairs"),
  four_singles: pgettext("table shape", "Four + two"),
  four_pairs: pgettext("table shape", "Four + two pairs"),
  bomb: pgettext("table shape", "Bomb"),
  rocket: pgettext("table shape", "Rocket"),
};

const BOMBS = {
  soft: pgettext("table shape", "Soft bomb"),
  hard: pgettext("table shape", "Hard bomb"),
  pure: pgettext("table shape", "Pure bomb"),
};

/** @param {Move} move */
export function shapeName({ shape, bomb }) {
  return bomb ? BOMBS[bomb] : SHAPES[shape ?? ""];
}

export const WILD = pgettext("board", "Wild");
export const OPEN_HAND = pgettext("button", "Open hand");

/** @type {Record<string, string>} */
export const CALLS = {
  call: pgettext("button", "Call"),
  no_call: pgettext("bid", "Pass"),
  rob: pgettext("button", "Rob"),
  no_rob: pgettext("rob", "Pass"),
};

/** @type {Record<number, string>} */
export const RAISES = {
  1: pgettext("button", "No raise"),
  2: pgettext("button", "Raise ×2"),
  4: pgettext("button", "Raise ×4"),
};

/** @param {number} value 0 for a pass. */
export function bidName(value) {
  return value ? fill(pgettext("classic bid", "Bid %(value)s"), { value }) : pgettext("bid", "Pass");
}

/** @param {boolean} doubles */
export function doubleName(doubles) {
  return doubles ? pgettext("button", "Double") : pgettext("button", "No double");
}

/**
 * The factors of what is at stake.
 * @type {Record<string, string>}
 */
export const FACTORS = {
  bid: pgettext("at stake", "Bid"),
  robs: pgettext("at stake", "Robs"),
  bombs: pgettext("at stake", "Bombs and rocket"),
  spring: pgettext("at stake", "Spring"),
  capped: pgettext("at stake", "Bombs and spring, at the cap"),
  open_hand: pgettext("at stake", "Open hand"),
  landlord_raise: pgettext("at stake", "The landlord’s raise"),
  own_raise: pgettext("at stake", "Own raise"),
  doubled: pgettext("at stake", "Own double"),
  redoubled: pgettext("at stake", "The landlord’s redouble"),
  farmers: pgettext("at stake", "Both farmers, with their doubles"),
};
