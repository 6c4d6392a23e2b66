/** The entry point of the table page. The modules in shell/ draw the table, and games/NAME/ adds one game's parts. */

/** @import { Game, Snapshot } from "./shell/types.js" */
import { mountChat } from "./chat/table.js";
import { startClocks } from "./shell/clock.js";
import { mountCues } from "./shell/cues.js";
import { byId } from "./shell/dom.js";
import { mountFairness } from "./shell/fairness.js";
import { mountFelt } from "./shell/felt.js";
import { mountKeys } from "./shell/keys.js";
import { keepPageLanguage } from "./shell/language.js";
import { LiveTable } from "./shell/live_table.js";
import { mountMenu } from "./shell/menu.js";
import { mountNotices } from "./shell/notices.js";
import { Player } from "./shell/player.js";
import { mountPlayerCards } from "./shell/player_card.js";
import { mountResult } from "./shell/result.js";
import { mountRoom } from "./shell/room.js";
import { guardSecondTaps } from "./shell/second_tap.js";
import { mountSharing } from "./shell/sharing.js";
import { mountStake } from "./shell/stake.js";

async function open() {
  keepPageLanguage();
  guardSecondTaps();
  /** @type {Snapshot} */
  const snapshot = JSON.parse(byId("snapshot").textContent ?? "");
  /** @type {{ game: Game }} */
  const { game } = await import(`./games/${snapshot.rules.game}/index.js`);

  const table = new LiveTable(snapshot);
  table.watch(setStateAttributes);
  // A browser may scroll to bring something into view. The overflow is hidden, so the user could not scroll back.
  byId("table").addEventListener("scroll", () => byId("table").scrollTo(0, 0));
  mountNotices(table);
  mountRoom(table);
  mountFelt(table, game);
  mountStake(table, game);
  const player = new Player(table, game);
  player.mount();
  mountCues(table, game);
  mountKeys();
  mountResult(table, game);
  mountSharing(table);
  mountPlayerCards(table);
  mountMenu(table);
  mountChat(table);
  mountFairness(table);
  startClocks();
  if (document.getElementById("guide")) (await import("./guide/guide.js")).mountGuide(table, player.hand);
}

/**
 * Puts the table's state on the root element, for the style sheets.
 * @param {Snapshot} snapshot
 */
function setStateAttributes({ status, seats, seat, view, version }) {
  Object.assign(byId("table").dataset, {
    status,
    version,
    seats: seats.length,
    phase: view?.phase ?? "",
    myTurn: seat !== null && Boolean(view?.turn.includes(seat)),
  });
}

open();
