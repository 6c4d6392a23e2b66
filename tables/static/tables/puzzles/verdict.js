/** The words above the buttons, which say how the player stands, and the rating in the bar. */

/** @import { Content } from "../shell/types.js" */
/** @import { Line } from "./line.js" */
import { shapeName } from "../games/classic/words.js";
import { byId, element, setContent } from "../shell/dom.js";
import { callOut } from "../shell/effects.js";
import { figure, score } from "../shell/pieces.js";
import { sound } from "../shell/sound.js";
import { fill } from "../shell/words.js";

/** @typedef {[tone: "plain" | "good" | "bad", text: string]} Verdict */

/** @param {Line} line */
export function mountVerdict(line) {
  let heard = line.stop;
  line.watch(() => {
    if (line.busy === "replying" || (line.busy && line.shown.puzzle)) return;
    const [tone, text] = line.solution ? ofSolution(line) : ofPlay(line);
    byId("verdict").dataset.tone = tone;
    setContent(byId("verdict"), element("b", {}, text), ...details(line));
    drawRating(line);
    if (line.stop !== heard && line.stop.status === "won") celebrate();
    if (line.stop !== heard && heard.status === "winning" && tone === "bad") sound("lost");
    heard = line.stop;
  });
}

function celebrate() {
  callOut("solved", gettext("Solved!"));
  sound("won");
}

/**
 * @param {Line} line
 * @returns {Verdict}
 */
function ofPlay({ stop, stops, shown, wasWinning, hint, busy, problem }) {
  if (busy) return ["plain", gettext("Working it out…")];
  if (stop.status === null) return ["bad", problem];
  if (stop.status === "won") return ["good", gettext("Solved!")];
  if (stop.status === "lost") return ["bad", gettext("You lost.")];
  if (stop.status === "losing") {
    return ["bad", wasWinning ? gettext("The win has gone.") : gettext("No move wins against the best defence.")];
  }
  if (hint?.shape)
    return ["plain", fill(gettext("Hint: %(shape)s. Tap again for the cards."), { shape: shapeName(hint) })];
  if (hint) return ["plain", gettext("Hint: pass.")];
  if (stops.length > 1) return ["good", gettext("Right! Keep going.")];
  return ["plain", shown.puzzle ? gettext("Only one move wins. Find it.") : gettext("There is a forced win. Find it.")];
}

/**
 * @param {Line} line
 * @returns {Verdict}
 */
function ofSolution({ solution, at, moves }) {
  const place = { number: at, count: moves.length };
  if (solution?.status === "won") return ["plain", fill(gettext("The solution: move %(number)s of %(count)s"), place)];
  return ["bad", fill(gettext("There is no win. The best try: move %(number)s of %(count)s"), place)];
}

/**
 * Themes would give the idea away, so they come at the end.
 * @param {Line} line
 * @returns {Content[]}
 */
function details({ stop, solution, shown, wasWinning, frame }) {
  if (!solution && stop.status === "losing" && wasWinning) return [gettext("Take it back, or play on to see why.")];
  const isDone = frame.turn === null && (solution !== null || stop.status === "won");
  return isDone ? (shown.puzzle?.themes ?? []).map(({ name }) => element("span.tag", {}, name)) : [];
}

/** @param {Line} line */
function drawRating({ attempt, shown }) {
  const rating = attempt?.rating ?? shown.rating;
  if (rating === null) return;
  const isCounted = attempt !== null && attempt.outcome !== "hinted" && !shown.puzzle?.attempt;
  const note = isCounted ? score(attempt.change) : attempt && element("small", {}, gettext("Not counted"));
  setContent(byId("rating"), figure("rating", gettext("Puzzle rating"), rating), note);
}
