/** The sheets of a replay: the choice of seat, the menu, and the check of the deal. */

/** @import { HandRecord } from "../proof/types.js" */
/** @import { Playback } from "./playback.js" */
import { mountProof } from "../proof/panel.js";
import { button, byId, element } from "../shell/dom.js";
import { avatar, nameOf } from "../shell/people.js";
import { score } from "../shell/pieces.js";
import { openSheet } from "../shell/sheet.js";

/**
 * @param {Playback} playback
 * @param {HandRecord} record
 */
export function mountSheets(playback, record) {
  const { table, deal_number: dealNumber } = playback.replay;
  mountProof(byId("proof"), { table, dealNumber, record: { ...record, players: playback.replay.players } });
  byId("open-proof").dataset.grade = byId("proof").querySelector("[data-grade]")?.getAttribute("data-grade") ?? "";
  openOnClick("open-menu", byId("menu"));
  openOnClick("open-proof", byId("proof"));
  byId("choose-seat").addEventListener("click", () => {
    openSheet(gettext("Watch from a seat"), element("div.seat-choices", {}, ...seatChoices(playback)));
  });
}

/**
 * @param {string} id Of a button.
 * @param {HTMLElement} content
 */
function openOnClick(id, content) {
  byId(id).addEventListener("click", () => openSheet(content.dataset.title ?? "", content));
}

/** @param {Playback} playback */
function seatChoices(playback) {
  const { players, outcome, seat: near } = playback.replay;
  return players.map((player, seat) => {
    const occupant = { ...player, ready: true, auto_play: false, left: false };
    return button(
      "button.choice",
      { "aria-current": seat === near && "true" },
      () => location.replace(playback.address(seat)),
      avatar(occupant, seat, outcome.roles[seat]),
      nameOf(occupant),
      score(outcome.scores[seat]),
    );
  });
}
