/** The classic game's buttons and prompt in each phase. */

/** @import { Action, Content, Control } from "../../shell/types.js" */
/** @import { ClassicView } from "./types.js" */
import { longestChain } from "../../shell/chains.js";
import { hintControl } from "../../shell/pieces.js";
import { playFront } from "./display.js";
import { bidName, CALLS, doubleName, OPEN_HAND, RAISES } from "./words.js";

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
      return view.open_bids.length ? bidControls(view) : view.choices.map((action) => choiceControl(view, action));
    case "play":
      return playControls(view, cards);
    default:
      return view.choices.map((action) => choiceControl(view, action));
  }
}

/**
 * The bids that are not open stay in their places, so that the others never move.
 * @param {ClassicView} view
 * @returns {Control[]}
 */
function bidControls(view) {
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
}

/**
 * @param {ClassicView} view
 * @param {Action} action One of the view's `choices`.
 * @returns {Control}
 */
function choiceControl(view, action) {
  const { type, value } = action;
  const declines = type === "pass" || value === false || value === 1;
  return {
    name: value === undefined ? type : `${type}-${value}`,
    label: choiceName(view, action),
    action,
    key: declines ? PASS.key : typeof value === "number" ? `${value}` : "Y",
    primary: !declines,
  };
}

/**
 * @param {ClassicView} view
 * @param {Action} action
 */
function choiceName(view, { type, value }) {
  switch (type) {
    case "double":
      return doubleName(Boolean(value));
    case "raise":
      return RAISES[Number(value)];
    case "show":
      return value ? OPEN_HAND : pgettext("button", "Keep it hidden");
    case "pass":
      return mayRob(view) ? CALLS.no_rob : CALLS.no_call;
    default:
      return CALLS[type];
  }
}

/** @param {ClassicView} view */
function mayRob({ choices }) {
  return choices.some(({ type }) => type === "rob");
}

/**
 * @param {ClassicView} view
 * @param {string[]} cards
 * @returns {Control[]}
 */
function playControls(view, cards) {
  if (!view.playable.length) return [{ ...PASS, label: pgettext("button", "Can't beat it"), passes: "forced" }];
  const action = { type: "play", cards };
  const drawReading = cards.some((card) => view.wild_cards.includes(card)) ? playFront : undefined;
  /** @type {Control} */
  const pass = { ...PASS, label: pgettext("play", "Pass"), passes: "chosen" };
  return [
    ...(view.can_pass ? [pass] : []),
    hintControl(),
    { name: "play", label: pgettext("button", "Play"), action, drawReading, primary: true, disabled: !cards.length },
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
      return [(toAct && bidPrompt(view)) || swapDirection(view)];
    case "double":
      return [toAct ? gettext("Do you double?") : gettext("Waiting for doubles…")];
    case "raise":
      return [toAct ? gettext("Raise ×2 or ×4? All choose in secret") : gettext("Waiting for doubles…")];
    case "show":
      return [
        toAct ? gettext("Show your cards, for double the score?") : gettext("The landlord may show their cards…"),
      ];
    default:
      return [toAct && !view.to_beat && gettext("Your lead")];
  }
}

/** @param {ClassicView} view */
function bidPrompt(view) {
  if (view.can_pass) return mayRob(view) && gettext("Robbing doubles the score");
  return view.open_bids.length
    ? gettext("With both jokers you must bid 3")
    : gettext("With both jokers you may not pass");
}

/** @param {ClassicView} view */
function swapDirection({ swap }) {
  if (!swap) return null;
  return swap.direction === 1
    ? gettext("Cards went anticlockwise, to the next player")
    : gettext("Cards went clockwise, to the previous player");
}
