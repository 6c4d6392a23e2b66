/** The classic game's buttons and prompt in each phase. */

/** @import { Content, Control } from "../../shell/types.js" */
/** @import { ClassicView } from "./types.js" */
import { longestChain } from "../../shell/chains.js";
import { hintControl } from "../../shell/pieces.js";
import { bidName, doubleName } from "./words.js";

const BIDS = [1, 2, 3];
const PASS = { name: "pass", action: { type: "pass" }, key: "P" };
const SHORTEST_CHAIN = 3; // in ranks; a slide over two ranks may be a trio with its kicker

/**
 * @param {ClassicView} view
 * @param {string[]} cards Those selected.
 * @returns {Control[]}
 */
export function controls(view, cards) {
  switch (view.phase) {
    case "swap":
      return [
        hintControl(),
        {
          name: "swap",
          label: pgettext("button", "Swap"),
          action: { type: "swap", cards },
          primary: true,
          disabled: cards.length !== view.swap?.size,
        },
      ];
    case "bid":
      return [
        { ...PASS, label: bidName(0), disabled: !view.can_pass },
        ...BIDS.map((value) => ({
          name: `bid-${value}`,
          label: bidName(value),
          action: { type: "bid", value },
          key: `${value}`,
          primary: true,
          disabled: !view.open_bids.includes(value),
        })),
      ];
    case "double":
      return [false, true].map((value) => ({
        name: `double-${value}`,
        label: doubleName(value),
        action: { type: "double", value },
        primary: value,
      }));
    default:
      return playControls(view, cards);
  }
}

/**
 * @param {ClassicView} view
 * @param {string[]} cards
 * @returns {Control[]}
 */
function playControls(view, cards) {
  if (!view.playable.length) return [{ ...PASS, label: pgettext("button", "Can't beat it"), passes: "forced" }];
  const action = { type: "play", cards };
  /** @type {Control} */
  const pass = { ...PASS, label: pgettext("play", "Pass"), passes: "chosen" };
  return [
    ...(view.can_pass ? [pass] : []),
    hintControl(),
    { name: "play", label: pgettext("button", "Play"), action, primary: true, disabled: !cards.length },
  ];
}

/**
 * @param {ClassicView} view
 * @param {string[]} swept
 */
export function chain({ groups }, swept) {
  /** @param {string} card */
  const rankOf = (card) => card[0];
  const chains = groups.filter((group) => new Set(group.map(rankOf)).size >= SHORTEST_CHAIN);
  return longestChain(chains, swept, rankOf);
}

/**
 * @param {ClassicView} view
 * @returns {Content[]}
 */
export function prompt(view) {
  const toAct = view.turn.some((seat) => seat === view.seat);
  switch (view.phase) {
    case "swap":
      return [toAct ? gettext("Choose three cards to swap") : gettext("Waiting for the others to choose…")];
    case "bid":
      return [toAct && !view.can_pass ? gettext("With both jokers you must bid 3") : swapDirection(view)];
    case "double":
      return [toAct ? gettext("Do you double?") : gettext("Waiting for doubles…")];
    default:
      return [toAct && !view.to_beat && gettext("Your lead")];
  }
}

/** @param {ClassicView} view */
function swapDirection({ swap }) {
  if (!swap) return null;
  return swap.direction === 1
    ? gettext("Cards went anticlockwise, to the next player")
    : gettext("Cards went clockwise, to the previous player");
}
