/** Announces moves and turns with sound, voice, vibration, and text for screen readers. */

/** @import { LiveTable } from "./live_table.js" */
/** @import { Game, Snapshot, View } from "./types.js" */
import { msUntil, URGENT_SECONDS } from "./clock.js";
import { byId, element } from "./dom.js";
import { hasMoved, isLow } from "./moves.js";
import { isOnAutoPlay, occupantOf } from "./people.js";
import { allowSound, sound, vibrate } from "./sound.js";
import { allowVoice, speak } from "./voice.js";
import { cardsLeft, faceName } from "./words.js";

const LINES_KEPT = 6;

/**
 * @param {LiveTable} table
 * @param {Game} game
 */
export function mountCues(table, game) {
  allowSound();
  allowVoice();
  let warningTimer = 0;
  table.watch((snapshot, before) => {
    if (before?.view && before.deal_number === snapshot.deal_number) announceMoves(game, before.view, snapshot);
    clearTimeout(warningTimer);
    if (!isOwnTurn(snapshot)) return;
    if (before && (!isOwnTurn(before) || before.turn_id !== snapshot.turn_id)) {
      say(gettext("Your turn"));
      sound("turn");
      vibrate(60);
    }
    const msUntilWarning = snapshot.deadline ? msUntil(snapshot.deadline) - 1000 * URGENT_SECONDS : 0;
    if (msUntilWarning > 0) warningTimer = setTimeout(warnOfTimeOut, msUntilWarning);
  });
}

/** @param {Snapshot} snapshot */
function isOwnTurn(snapshot) {
  const { status, paused, seat, view } = snapshot;
  return status === "playing" && !paused && seat !== null && !!view?.turn.includes(seat) && !isOnAutoPlay(snapshot);
}

function warnOfTimeOut() {
  say(gettext("Time is running out"));
  sound("hurry");
  vibrate(60, 80, 60);
}

/**
 * @param {Game} game
 * @param {View} before
 * @param {Snapshot} snapshot
 */
function announceMoves(game, before, snapshot) {
  const { view } = snapshot;
  if (!view) return;
  const sounds = new Set();
  for (const [seat, count] of view.counts.entries()) {
    const { cards = [], standsFor = [], label, says, declines } = game.front(view, seat);
    if (!hasMoved(game, before, view, seat) || !(says || cards.length)) continue;
    const shown = cards.flatMap((card, at) => (card ? [faceName(card, view.wild, standsFor[at])] : []));
    const words = [says, label, ...shown, isLow(count) && cardsLeft(count)];
    say(`${occupantOf(snapshot, seat).name}: ${words.filter(Boolean).join(", ")}`);
    sounds.add(cards.length ? "play" : declines ? "decline" : "call");
  }
  sounds.forEach(sound);
  speak(game.speech(before, view));
}

/** @param {string} words */
function say(words) {
  const log = byId("spoken");
  log.append(element("p", {}, words));
  if (log.children.length > LINES_KEPT) log.children[0].remove();
}
