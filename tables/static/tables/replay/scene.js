/** Draws a frame of a replay with the live table's code, and adds the cards that each seat holds. */

/** @import { LiveTable, Watcher } from "../shell/live_table.js" */
/** @import { Game, Snapshot } from "../shell/types.js" */
/** @import { Playback } from "./playback.js" */
import { byId, element, setContent } from "../shell/dom.js";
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
  const holders = players.map((_, seat) => (seat === near ? byId("near-hand") : holderFor(seat)));

  playback.watch(() => {
    const { view, reveal } = playback.frame;
    const open = playback.allOpen || playback.index === playback.last;
    Object.assign(byId("table").dataset, { phase: view.phase, frame: playback.index, open });
    holders.forEach((holder, seat) => {
      const cards = open || seat === near ? reveal.hands[seat] : [];
      holder.style.setProperty("--count", `${cards.length}`);
      setContent(holder, cards.length > 0 && pile(cards));
    });
    // Once cards are buried, show them instead of the kitty.
    const aside = Object.entries(open ? reveal.piles : {}).filter(([, cards]) => cards.length);
    setContent(byId("set-aside"), ...aside.slice(-1).flatMap(([name, cards]) => [pileName(name), pile(cards)]));
  });
}

/** @param {number} seat */
function holderFor(seat) {
  const holder = element("div.open-hand", { "data-hand": seat });
  byId("felt").querySelector(`[data-front="${seat}"]`)?.before(holder);
  return holder;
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
