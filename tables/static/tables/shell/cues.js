/** What happens at the table, for those who are not looking: as sound, as vibration, and in words for a screen reader. */

/** @import { LiveTable } from "./live_table.js" */
/** @import { Game, Snapshot, View } from "./types.js" */
import { msUntil, URGENT_SECONDS } from "./clock.js";
import { element, part } from "./dom.js";
import { hasMoved, isLow } from "./moves.js";
import { isOnAutoPlay, occupantOf } from "./people.js";
import { allowSound, sound, vibrate } from "./sound.js";
import { cardName, cardsLeft } from "./words.js";

const LINES_KEPT = 6;

/**
 * @param {LiveTable} table
 * @param {Game} game
 */
export function mountCues(table, game) {
  allowSound();
  let hurry = 0;
  table.watch((snapshot, before) => {
    if (before?.view && before.deal_number === snapshot.deal_number) tellMoves(game, before.view, snapshot);
    clearTimeout(hurry);
    if (!isAsked(snapshot)) return;
    if (before && (!isAsked(before) || before.turn_id !== snapshot.turn_id)) {
      say(gettext("Your turn"));
      sound("turn");
      vibrate(60);
    }
    const calm = snapshot.deadline ? msUntil(snapshot.deadline) - 1000 * URGENT_SECONDS : 0;
    if (calm > 0) hurry = setTimeout(warnOfTheClock, calm);
  });
}

/** @param {Snapshot} snapshot */
function isAsked(snapshot) {
  const { status, paused, seat, view } = snapshot;
  return status === "playing" && !paused && seat !== null && !!view?.turn.includes(seat) && !isOnAutoPlay(snapshot);
}

function warnOfTheClock() {
  say(gettext("Time is running out"));
  sound("hurry");
  vibrate(60, 80, 60);
}

/**
 * @param {Game} game
 * @param {View} before
 * @param {Snapshot} snapshot
 */
function tellMoves(game, before, snapshot) {
  const { view } = snapshot;
  if (!view) return;
  const sounds = new Set();
  for (const [seat, count] of view.counts.entries()) {
    const { cards = [], label, says, declines } = game.front(view, seat);
    if (!hasMoved(game, before, view, seat) || !(says || cards.length)) continue;
    const shown = cards.flatMap((card) => (card ? [cardName(card)] : []));
    const words = [says, label, ...shown, isLow(count) && cardsLeft(count)];
    say(`${occupantOf(snapshot, seat).name}: ${words.filter(Boolean).join(", ")}`);
    sounds.add(cards.length ? "play" : declines ? "decline" : "call");
  }
  sounds.forEach(sound);
}

/** @param {string} words */
function say(words) {
  const log = part("spoken");
  log.append(element("p", {}, words));
  if (log.children.length > LINES_KEPT) log.children[0].remove();
}
