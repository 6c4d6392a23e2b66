/** Draws a line with the live table's code: the felt, the other seats' open hands, the sounds and the effects. */

/** @import { ClassicView } from "../games/classic/types.js" */
/** @import { LiveTable, Watcher } from "../shell/live_table.js" */
/** @import { Snapshot } from "../shell/types.js" */
/** @import { Line } from "./line.js" */
import { game } from "../games/classic/index.js";
import { mountCues } from "../shell/cues.js";
import { byId } from "../shell/dom.js";
import { mountFelt } from "../shell/felt.js";
import { toast } from "../shell/toast.js";

/** @param {Line} line */
export function mountScene(line) {
  const table = asTable(line);
  mountFelt(table, { ...game, board: () => [], kittyOnFelt: () => [] }, (_, seat) => line.frame.hands[seat]);
  mountCues(table, game);
  byId("felt").addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("[data-player]")) {
      toast(gettext("The computer plays this seat. It sees every card, and makes no mistakes."));
    }
  });
}

/**
 * The shown frame as a table's view, in which nobody has bid or raised.
 * @param {Line} line
 */
export function viewOf({ frame, shown }) {
  const { turn, hands, ...inPlay } = frame;
  const blank = hands.map(() => null);
  const rest = { bids: blank, calls: blank, doubles: blank, raises: blank, answered: [], factors: [], wild_cards: [] };
  return /** @type {ClassicView} */ ({
    ...inPlay,
    .../** @type {Partial<ClassicView>} */ (rest),
    phase: turn === null ? "over" : "play",
    turn: turn === null ? [] : [turn],
    seat: 0,
    hand: hands[0],
    counts: hands.map((cards) => cards.length),
    landlord: shown.position.landlord,
    can_pass: frame.to_beat !== null,
  });
}

/**
 * Makes a line look like a `LiveTable`. Only a step forward is animated.
 * @param {Line} line
 */
function asTable(line) {
  /** @param {Watcher} watcher */
  const watch = (watcher) => {
    /** @type {Snapshot | null} */
    let before = null;
    line.watch(() => {
      if (before?.version === line.at) return;
      const snapshot = snapshotOf(line);
      watcher(snapshot, before?.version === line.at - 1 ? before : null);
      before = snapshot;
    });
  };
  return /** @type {LiveTable} */ ({ snapshot: snapshotOf(line), watch });
}

/** @param {Line} line */
function snapshotOf(line) {
  const { frame, shown, at } = line;
  const { landlord } = shown.position;
  const seats = frame.hands.map((_, seat) => {
    if (seat === 0)
      return { name: pgettext("puzzle seat", "You"), avatar: shown.avatar, bot: shown.avatar ? null : "" };
    const isPartner = landlord !== 0 && landlord !== seat;
    return { name: isPartner ? pgettext("puzzle seat", "Partner") : pgettext("puzzle seat", "Opponent"), bot: "" };
  });
  return /** @type {Snapshot} */ ({
    status: frame.turn === null ? "finished" : "playing",
    version: at,
    turn_id: at,
    seat: 0,
    seats,
    totals: seats.map(() => 0),
    view: /** @type {Snapshot["view"]} */ (viewOf(line)),
  });
}
