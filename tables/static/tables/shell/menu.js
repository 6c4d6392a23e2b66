/** The table's menu, with its button for leaving the table. */

/** @import { LiveTable } from "./live_table.js" */
import { byId, element, whenPressed } from "./dom.js";
import { openScoreSheet } from "./score_sheet.js";
import { mountSettings } from "./settings.js";
import { confirm, openSheet } from "./sheet.js";

/** @param {LiveTable} table */
export function mountMenu(table) {
  // The menu is removed from the document when its sheet closes, so look its elements up now.
  const [menu, leaveButton, scoresButton] = ["menu", "leave", "open-scores"].map(byId);
  byId("open-menu").removeAttribute("disabled");
  byId("open-menu").addEventListener("click", () => {
    const { clock, seat, status, view } = table.snapshot;
    leaveButton.hidden = seat === null || status === "finished" || !clock; // with no clock, the table just waits
    scoresButton.hidden = view === null;
    menu.hidden = false;
    openSheet(menu.dataset.title ?? "", menu);
  });
  mountSettings(menu);
  whenPressed(scoresButton, () => openScoreSheet(table));
  whenPressed(leaveButton, () => leave(table));
}

/** @param {LiveTable} table */
async function leave(table) {
  const warning = element("p", {}, gettext("Auto-play will play your cards, and the scores will still count."));
  if (table.snapshot.status === "playing" && !(await confirm(warning))) return;
  if (await table.request("leave/", {})) location.assign("/");
}
