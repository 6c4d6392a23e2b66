/** What classic puts on the board, on the felt and on the cards in hand. */

/** @import { Content, Front, HeldCard } from "../../shell/types.js" */
/** @import { ClassicView } from "./types.js" */
import { element } from "../../shell/dom.js";
import { TRAVEL_MS } from "../../shell/effects.js";
import { faceDown, pile } from "../../shell/pieces.js";
import { pileName, rankName } from "../../shell/words.js";
import { bidName, doubleName, SHAPES } from "./words.js";

const KITTY_SIZE = 3;

/** @type {Record<string, string>} */
const JOKERS = { big_joker: pgettext("counter", "BJ"), small_joker: pgettext("counter", "SJ") };
/** The order is fixed here, because a JavaScript object always lists its numeric keys first. */
const COUNTER_ORDER = [...Object.keys(JOKERS), ..."2AKQJT9876543"];

/**
 * @param {ClassicView} view
 * @returns {Content[]}
 */
export function board(view) {
  return [
    element("span.kitty", { role: "group", "aria-label": pileName("kitty") }, pile(view.kitty ?? faceDown(KITTY_SIZE))),
  ];
}

/**
 * The card counter (记牌器).
 * @param {ClassicView} view
 * @returns {Content[]}
 */
export function strip({ counter }) {
  if (!counter) return [];
  const cells = COUNTER_ORDER.filter((rank) => rank in counter).map((rank) =>
    element(
      "span",
      { "data-counted": rank, "data-unseen": counter[rank] },
      element("small", {}, JOKERS[rank] ?? rankName(rank)),
      element("b", {}, `${counter[rank]}`),
    ),
  );
  return [element("div.counter", { role: "group", "aria-label": gettext("Card counter") }, ...cells)];
}

/**
 * @param {ClassicView} view
 * @param {number} seat
 * @returns {Front}
 */
export function front(view, seat) {
  if (view.phase === "swap") return swapFront(view, seat);
  const move = view.last_moves[seat];
  if (move?.shape) return { cards: move.cards, label: SHAPES[move.shape], winning: seat === view.to_beat?.seat };
  if (move) return { says: pgettext("play", "Pass"), declines: true };
  if (hasPlayBegun(view) || view.turn.includes(seat)) return {};
  const [doubles, bid] = [view.doubles[seat], view.bids[seat]];
  if (doubles !== null) return { says: doubleName(doubles), declines: !doubles };
  return bid === null ? {} : { says: bidName(bid), declines: !bid };
}

/**
 * @param {ClassicView} view
 * @param {number} seat
 * @returns {Front}
 */
function swapFront({ swap, seat: viewer }, seat) {
  if (!swap?.chosen[seat]) return {};
  return { cards: seat === viewer ? swap.given : faceDown(swap.size), label: pgettext("swap", "Chosen") };
}

/**
 * @param {ClassicView} view
 * @param {number} seat
 */
export function openHand(view, seat) {
  return (seat === view.landlord && view.open_hand) || [];
}

/** @param {ClassicView} view */
export function kittyOnFelt(view) {
  const isGone = view.phase === "swap" || view.phase === "over" || hasPlayBegun(view);
  return isGone ? [] : (view.kitty ?? faceDown(KITTY_SIZE));
}

/** @param {ClassicView} view */
function hasPlayBegun(view) {
  return view.last_moves.some(Boolean);
}

/**
 * @param {ClassicView} view
 * @param {number} seat
 */
export function badge({ factors }, seat) {
  return factors[seat] > 1 ? `×${factors[seat]}` : null;
}

/**
 * @param {ClassicView} view
 * @returns {HeldCard[]}
 */
export function hand(view) {
  const { phase, swap } = view;
  if (phase === "swap") return view.hand.filter((card) => !swap?.given.includes(card)).map((card) => ({ card }));
  const toPlay = phase === "play" && view.turn.some((seat) => seat === view.seat);
  return view.hand.map((card) => {
    if (phase === "bid" && swap?.received.includes(card)) {
      return { card, mark: pgettext("card mark", "New"), fresh: true, delay: TRAVEL_MS };
    }
    if (!hasPlayBegun(view) && view.kitty?.includes(card)) {
      return { card, mark: pgettext("kitty card mark", "New"), fresh: true };
    }
    return { card, dimmed: toPlay && !view.playable.includes(card) };
  });
}
