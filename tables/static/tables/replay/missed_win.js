/** The coach's offer to play an endgame again, where the player gave away a forced win. */

/** @import { Playback } from "./playback.js" */
import { byId, element } from "../shell/dom.js";
import { fill } from "../shell/words.js";

/**
 * Shows the offer in place of the narration, at that moment of the hand and at its start. The page works without it, so a failure is
 * not reported.
 * @param {Playback} playback
 * @param {string} address Of the API's route.
 */
export async function mountMissedWin(playback, address) {
  const response = await fetch(address).catch(() => null);
  /** @type {{ frame: number, url: string } | null} */
  const missed = response?.ok ? (await response.json()).missed_win : null;
  if (!missed) return;
  const text = element("span");
  const offer = element(
    "a.missed-win",
    { id: "missed-win", href: missed.url },
    text,
    element("b", {}, gettext("Try again")),
  );
  byId("play").append(offer);
  playback.watch(() => {
    const { index } = playback;
    offer.hidden = ![0, missed.frame].includes(index);
    text.textContent =
      index === missed.frame
        ? gettext("With open cards, you had a forced win here")
        : fill(gettext("You had a forced win at move %(number)s"), { number: missed.frame + 1 });
  });
}
