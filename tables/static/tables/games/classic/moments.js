/** The classic game's callouts and sounds: bombs, rockets, aeroplanes, spring, the swap and the wild rank. */

/** @import { Outcome } from "../../shell/types.js" */
/** @import { ClassicView } from "./types.js" */
import { callOut, travel } from "../../shell/effects.js";
import { hasPlayed, isLow } from "../../shell/moves.js";
import { sound } from "../../shell/sound.js";
import { wildFace } from "./display.js";
import { OPEN_HAND, SHAPES, shapeName, WILD } from "./words.js";

/** @type {Record<string, [kind: string, text: string]>} */
const CALLOUTS = {
  rocket: ["rocket", SHAPES.rocket],
  trio_chain: ["aeroplane", SHAPES.trio_chain],
  aeroplane_singles: ["aeroplane", SHAPES.trio_chain],
  aeroplane_pairs: ["aeroplane", SHAPES.trio_chain],
  spring: ["spring", pgettext("callout", "Spring")],
  reverse_spring: ["spring", pgettext("callout", "Reverse spring")],
};

/**
 * @param {ClassicView} before
 * @param {ClassicView} after
 * @param {Outcome | null} outcome
 */
export function react(before, after, outcome) {
  const { swap, counts } = after;
  if (before.phase === "swap" && swap?.direction) {
    const steps = counts.length + swap.direction;
    for (const seat of counts.keys()) travel(seat, (seat + steps) % counts.length, swap.size);
  }
  if (after.wild && !before.wild) callOut("wild", WILD, wildFace(after.wild));
  if (after.shows && !before.shows) callOut("open-hand", OPEN_HAND);
  for (const move of after.last_moves) {
    if (!move?.shape || !hasPlayed(before, after, move.seat)) continue;
    if (move.shape === "bomb") callOut("bomb", shapeName(move));
    else announce(move.shape);
  }
  if (counts.some((count, seat) => isLow(count) && hasPlayed(before, after, seat))) sound("alarm");
  if (outcome && before.phase !== "over") {
    for (const { code } of outcome.items) if (code.endsWith("spring")) announce(code);
  }
}

/** @param {string} code */
function announce(code) {
  if (code in CALLOUTS) callOut(...CALLOUTS[code]);
}
