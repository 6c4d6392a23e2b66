/** What Chuxiong puts on the felt and on the cards in hand. */

/** @import { Aside, Front, HeldCard } from "../../shell/types.js" */
/** @import { ChuxiongView, Trick } from "./types.js" */
import { faceDown } from "../../shell/pieces.js";
import { fill, pileName } from "../../shell/words.js";
import { CALLOUTS, callName, FAILED_THROW, LEADS } from "./words.js";

/**
 * A finished trick stays on the felt until the next is led.
 * @param {ChuxiongView} view
 * @returns {Trick | undefined}
 */
export function shownTrick({ trick, tricks }) {
  return trick ?? tricks[tricks.length - 1];
}

/**
 * @param {ChuxiongView} view
 * @param {number} seat
 * @returns {Front}
 */
export function front(view, seat) {
  const trick = shownTrick(view);
  if (trick) return playIn(trick, seat, view.trick === null);
  if (seat === view.landlord && (view.phase === "bury" || view.phase === "kitty")) {
    return {
      cards: view.kitty.length ? view.kitty : faceDown(view.kitty_size),
      label: pileName("kitty"),
      takenBy: seat,
    };
  }
  const call = view.latest_calls[seat];
  if (!call || (view.phase !== "bid" && view.phase !== "trump")) return {};
  return { says: callName(call.value), declines: call.value === "pass" };
}

/** @param {ChuxiongView} view */
export function kittyOnFelt({ phase, kitty_size: size }) {
  return phase === "bid" || phase === "trump" ? faceDown(size) : [];
}

/**
 * @param {Trick} trick
 * @param {number} seat
 * @param {boolean} finished
 * @returns {Front}
 */
function playIn(trick, seat, finished) {
  const played = trick.plays.find((play) => play.seat === seat);
  if (!played) return {};
  const winning = seat === trick.winner;
  const lead = played === trick.plays[0] && (trick.failed_throw ? FAILED_THROW : LEADS[trick.lead.kind]);
  const words = [played.callout ? CALLOUTS[played.callout] : lead, winning && winningLabel(trick, finished)];
  const takenBy = finished ? trick.winner : undefined;
  return { cards: played.cards, label: words.filter(Boolean).join(" · "), winning, takenBy };
}

/**
 * @param {Trick} trick
 * @param {boolean} finished
 */
function winningLabel({ points }, finished) {
  if (!finished) return pgettext("trick", "Winning");
  return points ? fill(pgettext("trick", "Won, %(points)s pts"), { points }) : pgettext("trick", "Won");
}

/**
 * @param {ChuxiongView} view
 * @returns {HeldCard[]}
 */
export function hand(view) {
  const fromKitty = view.phase === "bury" ? [...view.kitty] : [];
  return view.hand.map((card) => {
    const index = fromKitty.indexOf(card);
    if (index >= 0) {
      fromKitty.splice(index, 1);
      return { card, mark: pgettext("kitty card mark", "New"), fresh: true };
    }
    const dimmed = view.playable.length > 0 && !view.playable.includes(card);
    if (!view.trump || !view.trumps.includes(card)) return { card, dimmed };
    return { card, dimmed, mark: pgettext("trump card mark", "★"), markName: pgettext("board", "Trump") };
  });
}

/**
 * @param {ChuxiongView} view
 * @returns {Aside | null}
 */
export function aside({ tricks, buried, landlord }) {
  const last = tricks[tricks.length - 1];
  if (!last) return null;
  const rows = last.plays.map(({ seat }) => ({ seat, front: playIn(last, seat, true) }));
  if (last.failed_throw) {
    const { attempt, fine } = last.failed_throw;
    const label = fill(pgettext("failed throw", "Fined %(fine)s"), { fine });
    rows.unshift({ seat: last.plays[0].seat, front: { cards: attempt, label } });
  }
  if (buried.length && landlord !== null) {
    rows.push({ seat: landlord, front: { cards: buried, label: pileName("buried") } });
  }
  return { title: pgettext("button", "Last trick"), rows };
}
