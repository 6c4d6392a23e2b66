/** Chuxiong's buttons in each phase. */

/** @import { Control } from "../../shell/types.js" */
/** @import { ChuxiongView } from "./types.js" */
import { longestChain } from "../../shell/chains.js";
import { hintControl } from "../../shell/pieces.js";
import { callName, trumpName } from "./words.js";

const TRUMPS = ["s", "h", "c", "d", "none"];
const PAIR = 2;

/**
 * @param {ChuxiongView} view
 * @param {string[]} cards Those selected.
 * @returns {Control[]}
 */
export function controls(view, cards) {
  switch (view.phase) {
    case "bid":
      return [
        { name: "pass", label: callName("pass"), action: { type: "pass" }, key: "P" },
        ...view.ladder.map(({ value, allowed }) => ({
          name: `bid-${value}`,
          label: callName(value),
          action: { type: "bid", value },
          primary: true,
          disabled: !allowed,
        })),
      ];
    case "trump":
      return TRUMPS.map((value) => ({
        name: `trump-${value}`,
        label: trumpName(value),
        action: { type: "trump", value },
        suit: value === "none" ? undefined : value,
      }));
    case "kitty":
      return yesOrNo("kitty", pgettext("button", "Leave the kitty"), pgettext("button", "Take the kitty"));
    case "spring":
      return yesOrNo("spring", pgettext("button", "Stop here"), pgettext("button", "Play for spring"));
    case "bury":
      return withCards("bury", pgettext("button", "Bury"), cards, {
        disabled: cards.length !== view.must_select,
        checked: true,
      });
    default:
      // Only a lead of several cards can be a throw, so only that is checked with the server first.
      return withCards("play", pgettext("button", "Play"), cards, {
        disabled: !cards.length,
        checked: view.trick === null && cards.length > 1,
      });
  }
}

/**
 * The tractor or dragon among the swept cards, unless their number is exactly what the trick needs.
 * @param {ChuxiongView} view
 * @param {string[]} swept
 */
export function chain({ groups, must_select: count }, swept) {
  const chains = groups.filter((group) => group.length > PAIR);
  return swept.length === count ? null : longestChain(chains, swept, (card) => card);
}

/**
 * @param {string} type
 * @param {string} no
 * @param {string} yes
 * @returns {Control[]}
 */
function yesOrNo(type, no, yes) {
  return [
    { name: `${type}-false`, label: no, action: { type, value: false } },
    { name: `${type}-true`, label: yes, action: { type, value: true }, primary: true },
  ];
}

/**
 * @param {string} type
 * @param {string} label
 * @param {string[]} cards
 * @param {Partial<Control>} state
 * @returns {Control[]}
 */
function withCards(type, label, cards, state) {
  return [hintControl(), { name: type, label, action: { type, cards }, primary: true, ...state }];
}
