/** The sheets of a replay: the choice of seat, the menu, the link to this moment, and the check of the deal. */

/** @import { HandRecord } from "../proof/types.js" */
/** @import { Playback } from "./playback.js" */
import { copyText } from "../../site/sharing/copy.js";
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
  if (document.getElementById("moment")) mountMoment(playback, byId("moment"));
}

/**
 * One tap copies the link. The sheet says so, and shows the link in case the browser refuses.
 * @param {Playback} playback
 * @param {HTMLElement} content
 */
function mountMoment(playback, content) {
  const [link, status] = ["moment-link", "moment-status"].map(byId);
  byId("copy-moment").addEventListener("click", () => {
    playback.goTo(playback.index);
    link.textContent = location.origin + playback.address();
    openSheet(content.dataset.title ?? "", content);
    const isCopied = copyText(link);
    status.textContent = isCopied
      ? gettext("Link copied. Send it to your friends.")
      : gettext("Press and hold the link to copy it.");
  });
}

/**
 * @param {string} id Of a button.
 * @param {HTMLElement} content
 */
function openOnClick(id, content) {
  byId(id).addEventListener("click", () => openSheet(content.dataset.title ?? "", content));
  byId(id).removeAttribute("disabled");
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
