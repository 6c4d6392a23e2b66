/** The score sheet: a row for each finished hand, with a link to its replay, and their total. */

/** @import { LiveTable } from "./live_table.js" */
/** @import { Content, Snapshot } from "./types.js" */
import { element } from "./dom.js";
import { nameOf, occupantOf } from "./people.js";
import { score } from "./pieces.js";
import { openSheet } from "./sheet.js";

/** @typedef {{ number: number, scores: number[], counts: boolean, voided: boolean }} ReleasedHand */
/** @typedef {{ label: string, scores: number[] | null, replay?: string }} Row A voided hand has no scores. */

/** @param {LiveTable} table */
export async function openScoreSheet(table) {
  /** @type {ReleasedHand[]} */
  const hands = [];
  let query = /** @type {string | null} */ ("");
  while (query !== null) {
    /** @type {{ results: ReleasedHand[], next: string | null } | null} */
    const page = await table.request(`hands/${query}`);
    if (!page) return;
    hands.push(...page.results.filter(({ counts }) => counts));
    query = page.next && new URL(page.next, location.href).search;
  }
  const rows = rowsOf(table.snapshot, hands);
  const empty = element("p.muted", {}, gettext("No hand has been finished yet."));
  openSheet(gettext("Score sheet"), rows.length ? scoreSheet(table.snapshot, rows) : empty);
}

/**
 * One row for each released hand. Duplicate hands that are not released yet share one row, which holds the rest of the
 * total.
 * @param {Snapshot} snapshot
 * @param {ReleasedHand[]} hands
 * @returns {Row[]}
 */
function rowsOf({ id, hand_number: latest, outcome, totals }, hands) {
  const rows = hands.map(({ number, scores, voided }) => ({
    label: `${number}`,
    scores: voided ? null : scores,
    replay: `/t/${id}/hands/?number=${number}`,
  }));
  const finished = Array.from({ length: outcome?.counts ? latest : latest - 1 }, (_, index) => index + 1);
  const held = finished.filter((number) => !hands.some((hand) => hand.number === number));
  if (!held.length) return rows;
  const label = held.length > 1 ? `${held[0]}–${held[held.length - 1]}` : `${held[0]}`;
  return [...rows, { label, scores: totals.map((total, seat) => total - sum(rows, seat)) }];
}

/**
 * @param {Row[]} rows
 * @param {number} seat
 */
function sum(rows, seat) {
  return rows.reduce((total, { scores }) => total + (scores?.[seat] ?? 0), 0);
}

/**
 * @param {Snapshot} snapshot
 * @param {Row[]} rows
 */
function scoreSheet(snapshot, rows) {
  const seats = [...snapshot.seats.keys()];
  /** @type {(heading: string, cells: Content[], link?: Content) => HTMLElement} */
  const line = (heading, cells, link) =>
    element("tr", {}, element("th", {}, heading), ...cells, element("td", {}, link));
  /** @type {(scores: number[] | null) => Content[]} */
  const cells = (scores) =>
    scores?.map((points) => element("td", {}, score(points))) ?? [
      element("td.muted", { colspan: seats.length }, pgettext("score sheet", "Voided")),
    ];
  const names = seats.map((seat) => element("th", {}, nameOf(occupantOf(snapshot, seat))));
  return element(
    "table.figures.score-sheet",
    {},
    element("thead", {}, line(pgettext("board", "Hand"), names)),
    element("tbody", {}, ...rows.map((row) => line(row.label, cells(row.scores), replayLink(snapshot, row)))),
    element("tfoot", {}, line(pgettext("result", "Total"), cells(seats.map((seat) => sum(rows, seat))))),
  );
}

/**
 * While play goes on, the replay opens in a new tab, so that the table stays open.
 * @param {Snapshot} snapshot
 * @param {Row} row
 */
function replayLink({ status }, { replay }) {
  const target = status !== "finished" && "_blank";
  return replay && element("a.score-replay", { href: replay, target }, gettext("Replay"));
}
