/** Chuxiong's callouts and sounds: ruffs, dragons, failed throws and spring. */

/** @import { ChuxiongView } from "./types.js" */
import { callOut } from "../../shell/effects.js";
import { hasPlayed, isLow } from "../../shell/moves.js";
import { sound } from "../../shell/sound.js";
import { shownTrick } from "./display.js";
import { CALLOUTS, FAILED_THROW, SPRING } from "./words.js";

/**
 * @param {ChuxiongView} before
 * @param {ChuxiongView} after
 */
export function react(before, after) {
  announcePlays(before, after);
  // All hands have the same size, so one alarm is enough for the table.
  if (after.counts.some(isLow) && !before.counts.some(isLow)) sound("alarm");
  if (after.spring && !before.spring) callOut("spring", pgettext("callout", "Going for spring"));
  const madeSpring = after.row?.key.endsWith("spring") && after.row.payout > 0;
  if (madeSpring && after.phase === "over" && before.phase !== "over") callOut("spring", SPRING);
}

/**
 * @param {ChuxiongView} before
 * @param {ChuxiongView} after
 */
function announcePlays(before, after) {
  const trick = shownTrick(after);
  if (!trick) return;
  for (const played of trick.plays) {
    if (!hasPlayed(before, after, played.seat)) continue;
    if (played === trick.plays[0] && trick.failed_throw) callOut("failed-throw", FAILED_THROW);
    if (played.callout) callOut(played.callout, CALLOUTS[played.callout]);
  }
}
