/** The table's module for Chuxiong (楚雄大斗地主). See `Game` in shell/types.d.ts. */

/** @import { Game } from "../../shell/types.js" */
/** @import { ChuxiongView } from "./types.js" */
import { board, strip } from "./board.js";
import { chain, controls } from "./controls.js";
import { aside, front, hand, kittyOnFelt } from "./display.js";
import { react } from "./moments.js";
import { prompt } from "./prompt.js";
import { speech } from "./speech.js";
import { FACTORS } from "./words.js";

/** @type {Game<ChuxiongView>} */
export const game = {
  board,
  strip,
  front,
  openHand: () => [],
  kittyOnFelt,
  badge: () => null,
  prompt,
  hand,
  controls,
  chain,
  aside,
  react,
  speech,
  factorNames: FACTORS,
};
