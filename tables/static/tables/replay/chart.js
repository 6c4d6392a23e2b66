/** Draws the chance of winning during a hand, as an SVG that stretches to fit its container. */

/** @import { Replay, Review } from "./types.js" */

/**
 * Draws a line through the chance after each of the player's moves, ending at the result. A costly move gets a dot, and
 * a vertical line up to the chance after the expert's move.
 * @param {Replay} replay
 * @param {Review} review
 */
export function chart({ frames, outcome }, { decisions, seat }) {
  const last = frames.length - 1;
  /** @type {(frame: number, chance: number) => string} */
  const at = (frame, chance) => `${((100 * frame) / last).toFixed(2)} ${(100 * (1 - chance)).toFixed(1)}`;
  const chances = decisions.map(({ played }) => played.chance);
  const score = outcome.scores[seat];
  const points = [
    at(0, chances[0]),
    ...decisions.map(({ frame, played }) => at(frame, played.chance)),
    at(last, score === 0 ? chances[chances.length - 1] : Number(score > 0)),
  ].join("L");
  const marks = decisions
    .filter(({ costly }) => costly)
    .flatMap(({ frame, played, best }) => [
      path("stem", `M${at(frame, best.chance)}L${at(frame, played.chance)}`),
      path("dot", `M${at(frame, played.chance)}h0.01`),
    ]);

  const label = gettext("Your chance of winning, move by move");
  const frame = { class: "chart", viewBox: "0 0 100 100", preserveAspectRatio: "none" };
  const svg = shape("svg", { ...frame, role: "img", "aria-label": label });
  svg.append(path("area", `M0 100L${points}V100z`), path("even", "M0 50H100"), path("line", `M${points}`), ...marks);
  return svg;
}

/**
 * @param {string} kind
 * @param {string} d
 */
function path(kind, d) {
  return shape("path", { class: kind, d });
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
function shape(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}
