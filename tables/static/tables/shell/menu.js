/** The table's menu, the score sheet, and leaving. */

/** @import { LiveTable } from "./live_table.js" */
/** @import { Content, Snapshot } from "./types.js" */
import { element, part } from "./dom.js";
import { nameOf, occupantOf } from "./people.js";
import { score } from "./pieces.js";
import { mountSettings } from "./settings.js";
import { confirm, openSheet } from "./sheet.js";

/** @param {LiveTable} table */
export function mountMenu(table) {
  // The menu leaves the document whenever its sheet closes, so its parts are looked up once.
  const [menu, leaveButton, scoresButton] = ["menu", "leave", "open-scores"].map(part);
  part("open-menu").addEventListener("click", () => {
    const { seat, status, view } = table.snapshot;
    leaveButton.hidden = seat === null || status === "finished";
    scoresButton.hidden = view === null;
    menu.hidden = false;
    openSheet(menu.dataset.title ?? "", menu);
  });
  mountSettings(menu);
  scoresButton.addEventListener("click", () => openScoreSheet(table));
  leaveButton.addEventListener("click", () => leave(table));
}

/** @param {LiveTable} table */
async function leave(table) {
  const warning = element("p", {}, gettext("Auto-play will play your cards, and the scores will still count."));
  if (table.snapshot.status === "playing" && !(await confirm(warning))) return;
  if (await table.request("leave/", {})) location.assign("/");
}

/** @param {LiveTable} table */
async function openScoreSheet(table) {
  /** @type {number[][]} */
  const hands = [];
  let query = /** @type {string | null} */ ("");
  while (query !== null) {
    /** @type {{ results: { scores: number[], counts: boolean }[], next: string | null } | null} */
    const page = await table.request(`hands/${query}`);
    if (!page) return;
    hands.push(...page.results.filter(({ counts }) => counts).map(({ scores }) => scores));
    query = page.next && new URL(page.next, location.href).search;
  }
  const empty = element("p.muted", {}, gettext("No hand has been finished yet."));
  openSheet(gettext("Score sheet"), hands.length ? scoreSheet(table.snapshot, hands) : empty);
}

/**
 * @param {Snapshot} snapshot
 * @param {number[][]} hands
 */
function scoreSheet(snapshot, hands) {
  /** @type {(heading: string, cell: string, cells: Content[]) => HTMLElement} */
  const row = (heading, cell, cells) =>
    element("tr", {}, element("th", {}, heading), ...cells.map((content) => element(cell, {}, content)));
  const names = snapshot.seats.map((_, seat) => nameOf(occupantOf(snapshot, seat)));
  return element(
    "table.figures.score-sheet",
    {},
    element("thead", {}, row(pgettext("board", "Hand"), "th", names)),
    element("tbody", {}, ...hands.map((scores, index) => row(`${index + 1}`, "td", scores.map(score)))),
    element("tfoot", {}, row(pgettext("result", "Total"), "td", snapshot.totals.map(score))),
  );
}
