/** The words under the felt: what just happened, and at the end how the hand was scored. */

/** @import { Content } from "../shell/types.js" */
/** @import { Playback } from "./playback.js" */
import { byId, element, setContent } from "../shell/dom.js";

/** @param {Playback} playback */
export function mountNarration(playback) {
  playback.watch(() => {
    const [main, details] = words(playback);
    setContent(byId("narration"), element("b", {}, ...main), element("small", {}, details.join(" · ")));
  });
}

/**
 * @param {Playback} playback
 * @returns {[Content[], string[]]}
 */
function words({ replay: { outcome, players }, frame: { move }, index, last }) {
  if (index === last) return [[outcome.headline.text], outcome.items.map(({ text }) => text)];
  if (!move) return [[gettext("The cards are dealt")], []];
  return [[element("bdi", {}, players[move.seat].name), ` ${move.text}`], move.remarks.map(({ text }) => text)];
}
