/** What classic puts on the board, on the felt and on the cards in hand. */

/** @import { Content, Front, HeldCard } from "../../shell/types.js" */
/** @import { ClassicView, Move } from "./types.js" */
import { element } from "../../shell/dom.js";
import { TRAVEL_MS } from "../../shell/effects.js";
import { face, faceDown, pile } from "../../shell/pieces.js";
import { pileName, rankName } from "../../shell/words.js";
import { bidName, CALLS, doubleName, OPEN_HAND, RAISES, shapeName, WILD } from "./words.js";

const KITTY_SIZE = 3;
const WILD_MARK = pgettext("wild card mark", "W");

/** @type {Record<string, string>} */
const JOKERS = { big_joker: pgettext("counter", "BJ"), small_joker: pgettext("counter", "SJ") };
/** The order is fixed here, because a JavaScript object always lists its numeric keys first. */
const COUNTER_ORDER = [...Object.keys(JOKERS), ..."2AKQJT9876543"];

/**
 * @param {ClassicView} view
 * @returns {Content[]}
 */
export function board({ kitty, rules, wild }) {
  const drawn = { role: "img", "aria-label": `${WILD}: ${wild ? rankName(wild) : pgettext("card", "Face down")}` };
  return [
    element(
      "span.kitty",
      { role: "group", "aria-label": pileName("kitty") },
      pile(kitty ?? faceDown(KITTY_SIZE), wild),
    ),
    rules.wild && element("span.wild-rank", drawn, wildFace(wild), element("small", {}, WILD)),
  ];
}

/**
 * A card of the wild rank, face down until that is drawn. A wild card shows no suit, so any will do.
 * @param {string | null} wild
 */
export function wildFace(wild) {
  return face(wild && `${wild}s`, wild);
}

/**
 * The card counter (记牌器).
 * @param {ClassicView} view
 * @returns {Content[]}
 */
export function strip({ counter, wild }) {
  if (!counter) return [];
  const cells = COUNTER_ORDER.filter((rank) => rank in counter).map((rank) =>
    element(
      "span",
      { "data-counted": rank, "data-unseen": counter[rank], "data-wild": rank === wild },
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
  if (move?.shape) return { ...playFront(move), winning: seat === view.to_beat?.seat };
  if (move) return { says: pgettext("play", "Pass"), declines: true };
  // Once the bidding is over, a seat that is asked keeps its last word, or nobody would see the last rob or raise.
  const isAsked = view.turn.includes(seat) && (view.phase === "bid" || seat === view.seat);
  return hasPlayBegun(view) || isAsked ? {} : lastWord(view, seat);
}

/**
 * @param {Move} move
 * @returns {Front}
 */
export function playFront(move) {
  return { cards: move.cards, standsFor: move.stands_for, label: shapeName(move) };
}

/**
 * What a seat said last before the play.
 * @param {ClassicView} view
 * @param {number} seat
 * @returns {Front}
 */
function lastWord(view, seat) {
  const [raise, doubles, call, bid] = [view.raises[seat], view.doubles[seat], view.calls[seat], view.bids[seat]];
  if (view.shows && seat === view.landlord) return { says: OPEN_HAND };
  if (raise !== null) return { says: RAISES[raise], declines: raise === 1 };
  if (doubles !== null) return { says: doubleName(doubles), declines: !doubles };
  if (view.answered[seat]) return { says: pgettext("secret answer", "Has chosen"), declines: true };
  if (call !== null) return { says: CALLS[call], declines: call.startsWith("no_") };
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
  const isGone = view.phase === "swap" || view.phase === "over" || view.shows || hasPlayBegun(view);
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
export function badge({ phase, seat: viewer, landlord, factors, raises, shows }, seat) {
  const isLandlord = seat === landlord;
  const factor = isLandlord && phase !== "raise" ? (raises[seat] ?? 1) : factors[seat];
  const isShowing = isLandlord && shows && seat === viewer; // the others see the cards themselves
  return [factor > 1 && `×${factor}`, isShowing && pgettext("seat", "Open")].filter(Boolean).join(" ") || null;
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
    const dimmed = toPlay && !view.playable.includes(card);
    if (view.wild_cards.includes(card)) return { card, dimmed, wild: true, mark: WILD_MARK, markName: WILD };
    if (phase === "bid" && swap?.received.includes(card)) {
      return { card, mark: pgettext("card mark", "New"), fresh: true, delay: TRAVEL_MS };
    }
    if (!hasPlayBegun(view) && view.kitty?.includes(card)) {
      return { card, mark: pgettext("kitty card mark", "New"), fresh: true };
    }
    return { card, dimmed };
  });
}
