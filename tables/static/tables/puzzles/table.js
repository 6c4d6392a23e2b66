/** The page at which a puzzle, or any open position, is played against the solver. */

/** @import { Shown } from "./types.js" */
import { byId } from "../shell/dom.js";
import { mountKeys } from "../shell/keys.js";
import { keepPageLanguage } from "../shell/language.js";
import { guardSecondTaps } from "../shell/second_tap.js";
import { mountSettings } from "../shell/settings.js";
import { closeSheet, openSheet } from "../shell/sheet.js";
import { Line } from "./line.js";
import { Player } from "./player.js";
import { mountScene } from "./scene.js";
import { mountVerdict } from "./verdict.js";

/** @param {Line} line */
function mountMenu(line) {
  const menu = byId("menu");
  mountSettings(menu);
  byId("open-menu").removeAttribute("disabled");
  byId("open-menu").addEventListener("click", () => openSheet(menu.dataset.title ?? "", menu));
  byId("restart").addEventListener("click", () => {
    closeSheet();
    if (!line.busy) line.restart();
  });
}

function open() {
  /** @type {Shown} */
  const shown = JSON.parse(byId("shown").textContent ?? "");
  const line = new Line(shown);
  keepPageLanguage();
  guardSecondTaps();
  mountScene(line);
  new Player(line).mount();
  mountVerdict(line);
  mountMenu(line);
  mountKeys();
  if (shown.puzzle) return;
  if (new URLSearchParams(location.search).has("answer")) line.showSolution();
  else line.judge();
}

open();
