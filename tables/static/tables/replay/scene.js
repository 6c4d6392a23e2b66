/** Draws a frame of a replay with the live table's code, and adds the cards that each seat holds. */

/** @import { LiveTable, Watcher } from "../shell/live_table.js" */
/** @import { Game, Snapshot } from "../shell/types.js" */
/** @import { Playback } from "./playback.js" */
import { byId, setContent } from "../shell/dom.js";
import { mountFelt } from "../shell/felt.js";
import { pile } from "../shell/pieces.js";
import { mountPlayerCards } from "../shell/player_card.js";
import { mountStake } from "../shell/stake.js";
import { fillTray } from "../shell/tray.js";
import { pileName } from "../shell/words.js";

/**
 * @param {Playback} playback
 * @param {Game} game
 */
export function mountScene(playback, game) {
  const near = playback.replay.seat;
  const isOpen = () => playback.allOpen || playback.index === playback.last;
  const table = asTable(playback);
  mountFelt(table, game, (view, seat) => (isOpen() ? playback.frame.reveal.hands[seat] : game.openHand(view, seat)));
  mountStake(table, game);
  mountPlayerCards(table, () => null);

  playback.watch(() => {
    const { view, reveal } = playback.frame;
    Object.assign(byId("table").dataset, { phase: view.phase, frame: playback.index, open: isOpen() });
    fillTray(byId("near-hand"), reveal.hands[near].length > 0 && pile(reveal.hands[near], view.wild));
    // Once cards are buried, show them instead of the kitty.
    const aside = Object.entries(isOpen() ? reveal.piles : {}).filter(([, cards]) => cards.length);
    setContent(
      byId("set-aside"),
      ...aside.slice(-1).flatMap(([name, cards]) => [pileName(name), pile(cards, view.wild)]),
    );
  });
}

/**
 * Makes a replay look like a `LiveTable`. The felt only uses `snapshot` and `watch`, so those are enough.
 * @param {Playback} playback
 */
function asTable(playback) {
  /** @param {Watcher} watcher */
  const watch = (watcher) =>
    playback.watch((stepped) => {
      watcher(snapshotAt(playback, playback.index), stepped ? snapshotAt(playback, playback.index - 1) : null);
    });
  return /** @type {LiveTable} */ ({ snapshot: snapshotAt(playback, playback.index), watch });
}

/**
 * @param {Playback} playback
 * @param {number} index
 */
function snapshotAt({ replay, last }, index) {
  const { rules, players, seat, frames, outcome } = replay;
  const over = index === last;
  return /** @type {Snapshot} */ ({
    status: over ? "finished" : "playing",
    rules,
    seat,
    seats: players,
    totals: outcome.scores.map((score) => (over ? score : 0)),
    view: frames[index].view,
    outcome: over ? outcome : null,
  });
}
