/** The moments of Chuxiong that are called out. */

/** @import { ChuxiongView } from "./types.js" */
import { callOut } from "../../shell/effects.js";
import { shownTrick } from "./display.js";
import { CALLOUTS, FAILED_THROW, SPRING } from "./words.js";

/**
 * @param {ChuxiongView} before
 * @param {ChuxiongView} after
 */
export function react(before, after) {
  announcePlays(before, after);
  if (after.spring && !before.spring) callOut("spring", pgettext("callout", "Going for spring"));
  const madeSpring = after.row?.key.endsWith("spring") && after.row.payout > 0;
  if (madeSpring && after.phase === "over" && before.phase !== "over") callOut("spring", SPRING);
}

/**
 * A play is new if its seat's hand has shrunk, which holds however many snapshots were skipped.
 * @param {ChuxiongView} before
 * @param {ChuxiongView} after
 */
function announcePlays(before, after) {
  const trick = shownTrick(after);
  if (!trick) return;
  for (const played of trick.plays) {
    if (after.counts[played.seat] >= before.counts[played.seat]) continue;
    if (played === trick.plays[0] && trick.failed_throw) callOut("failed-throw", FAILED_THROW);
    if (played.callout) callOut(played.callout, CALLOUTS[played.callout]);
  }
}
