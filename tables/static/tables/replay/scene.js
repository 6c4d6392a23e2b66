/** A frame on the live table's felt, with the cards that each seat holds. */

/** @import { LiveTable, Watcher } from "../shell/live_table.js" */
/** @import { Game, Snapshot } from "../shell/types.js" */
/** @import { Playback } from "./playback.js" */
import { element, part, show } from "../shell/dom.js";
import { mountFelt } from "../shell/felt.js";
import { pile } from "../shell/pieces.js";
import { pileName } from "../shell/words.js";

/**
 * @param {Playback} playback
 * @param {Game} game
 */
export function mountScene(playback, game) {
  mountFelt(asTable(playback), game);
  const { seat: near, players } = playback.replay;
  const holders = players.map((_, seat) => (seat === near ? part("near-hand") : holderFor(seat)));

  playback.watch(() => {
    const { view, reveal } = playback.frame;
    const open = playback.allOpen || playback.index === playback.last;
    Object.assign(part("table").dataset, { phase: view.phase, frame: playback.index, open });
    holders.forEach((holder, seat) => {
      const cards = open || seat === near ? reveal.hands[seat] : [];
      holder.style.setProperty("--count", `${cards.length}`);
      show(holder, cards.length > 0 && pile(cards));
    });
    // What was buried takes the place of the kitty that it came from.
    const aside = Object.entries(open ? reveal.piles : {}).filter(([, cards]) => cards.length);
    show(part("set-aside"), ...aside.slice(-1).flatMap(([name, cards]) => [pileName(name), pile(cards)]));
  });
}

/** @param {number} seat */
function holderFor(seat) {
  const holder = element("div.open-hand", { "data-hand": seat });
  part("felt").querySelector(`[data-front="${seat}"]`)?.before(holder);
  return holder;
}

/**
 * The felt only reads a table's snapshot and watches it, so a replay can stand in for one.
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
  const { players, seat, frames, outcome } = replay;
  const over = index === last;
  return /** @type {Snapshot} */ ({
    status: over ? "finished" : "playing",
    seat,
    seats: players,
    totals: outcome.scores.map((score) => (over ? score : 0)),
    view: frames[index].view,
    outcome: over ? outcome : null,
  });
}
