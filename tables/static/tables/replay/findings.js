/** Builds the text of a finished review. */

/** @import { Content } from "../shell/types.js" */
/** @import { Choice, Decision, Replay, Review } from "./types.js" */
import { button, element } from "../shell/dom.js";
import { fill } from "../shell/words.js";
import { chart } from "./chart.js";

/**
 * The chart, and the moves that cost most.
 * @param {Replay} replay
 * @param {Review} review
 * @param {(frame: number) => void} onChoose
 * @returns {Content[]}
 */
export function findings(replay, review, onChoose) {
  const { decisions } = review;
  if (!decisions.length)
    return [element("p", {}, gettext("You made no decision in this hand: your moves were forced, or made for you."))];
  const costly = decisions.filter((decision) => decision.costly);
  const tally = { good: decisions.filter(({ cost }) => cost === 0).length, count: decisions.length };
  return [
    element("p.muted", {}, gettext("Your chance of winning, move by move")),
    element("div.plot", {}, ...["100%", "50%", "0%"].map((tick) => element("small", {}, tick)), chart(replay, review)),
    element("p", {}, fill(gettext("Decisions as good as the expert’s: %(good)s of %(count)s"), tally)),
    element("h3", {}, costly.length ? gettext("The moves that cost most") : gettext("No move cost you much.")),
    ...costly.map((decision) => finding(decision, onChoose)),
    element("p.muted", {}, gettext("These are estimates, made only from what you could see at the time.")),
  ];
}

/**
 * The move that was played, and the expert's move if that is better.
 * @param {Decision} decision
 * @returns {Content[]}
 */
export function comparison(decision) {
  const own = row("played", pgettext("review", "You"), decision.played);
  if (agrees(decision)) return [own, element("span.verdict", {}, gettext("The expert would do no better."))];
  return [own, row("best", pgettext("review", "Expert"), decision.best)];
}

/**
 * Whether the expert sees no difference between the move and its own.
 * @param {Decision} decision
 */
export function agrees({ played, best }) {
  return played.chance === best.chance && played.score === best.score;
}

/**
 * @param {Decision} decision
 * @param {(frame: number) => void} onChoose
 */
function finding(decision, onChoose) {
  const { frame, cost } = decision;
  const heading = fill(gettext("Move %(number)s: about %(cost)s stakes"), { number: frame + 1, cost: cost.toFixed(1) });
  const content = [element("b", {}, heading), ...comparison(decision)];
  return button("button.finding", { "data-frame": frame }, () => onChoose(frame), ...content);
}

/**
 * @param {string} kind
 * @param {string} who
 * @param {Choice} choice
 */
function row(kind, who, { text, chance }) {
  const figure = fill(gettext("Wins %(chance)s"), { chance: `${Math.round(100 * chance)}%` });
  return element("span.verdict", { "data-choice": kind }, element("i", {}, who), element("span", {}, text), figure);
}
