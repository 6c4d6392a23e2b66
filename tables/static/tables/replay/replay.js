/** The replay page: a finished hand on the card table, one frame at a time. */

/** @import { HandRecord } from "../proof/types.js" */
/** @import { Game } from "../shell/types.js" */
/** @import { Replay, Review } from "./types.js" */
import { byId } from "../shell/dom.js";
import { keepPageLanguage } from "../shell/language.js";
import { guardSecondTaps } from "../shell/second_tap.js";
import { Coach } from "./coach.js";
import { mountControls } from "./controls.js";
import { mountMissedWin } from "./missed_win.js";
import { mountNarration } from "./narration.js";
import { Playback } from "./playback.js";
import { mountScene } from "./scene.js";
import { mountSheets } from "./sheets.js";

async function open() {
  /** @type {{ replay: Replay, record: HandRecord, review: Review | null, missed_win: string | null }} */
  const { replay, record, review, missed_win: missedWin } = JSON.parse(byId("shown").textContent ?? "");
  /** @type {{ game: Game }} */
  const { game } = await import(`../games/${replay.rules.game}/index.js`);

  keepPageLanguage();
  guardSecondTaps();
  const playback = new Playback(replay, new URLSearchParams(location.search));
  mountScene(playback, game);
  mountNarration(playback);
  mountControls(playback);
  mountSheets(playback, record);
  if (review) new Coach(playback, review).mount();
  if (missedWin) mountMissedWin(playback, missedWin);
}

open();
