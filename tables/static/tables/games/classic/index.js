/** The table's module for classic Dou Dizhu (斗地主). See `Game` in shell/types.d.ts. */

/** @import { Game } from "../../shell/types.js" */
/** @import { ClassicView } from "./types.js" */
import { chain, controls, prompt } from "./controls.js";
import { badge, board, front, hand, kittyOnFelt, openHand, strip } from "./display.js";
import { react } from "./moments.js";
import { speech } from "./speech.js";
import { FACTORS } from "./words.js";

/** @type {Game<ClassicView>} */
export const game = {
  board,
  strip,
  front,
  openHand,
  kittyOnFelt,
  badge,
  prompt,
  hand,
  controls,
  chain,
  aside: () => null,
  react,
  speech,
  factorNames: FACTORS,
};
