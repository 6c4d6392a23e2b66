/** The table's module for Chuxiong (楚雄大斗地主). See `Game` in shell/types.d.ts. */

/** @import { Game } from "../../shell/types.js" */
/** @import { ChuxiongView } from "./types.js" */
import { board, strip } from "./board.js";
import { chain, controls } from "./controls.js";
import { aside, front, hand } from "./display.js";
import { react } from "./moments.js";
import { prompt } from "./prompt.js";

/** @type {Game<ChuxiongView>} */
export const game = { board, strip, front, badge: () => null, prompt, hand, controls, chain, aside, react };
