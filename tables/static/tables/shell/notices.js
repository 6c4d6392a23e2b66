/** Notices for the players: rulings, time-outs, and the reason why play has stopped. */

/** @import { LiveTable } from "./live_table.js" */
/** @import { Snapshot } from "./types.js" */
import { byId, element, setContent } from "./dom.js";
import { isOnAutoPlay } from "./people.js";
import { closeButton } from "./sheet.js";
import { fill } from "./words.js";

const MOST_SHOWN = 2; // more would hide the table

/**
 * A notice stays until it is closed or no longer true. A reload shows the latest ruling again.
 * @param {LiveTable} table
 */
export function mountNotices(table) {
  /** @type {HTMLElement | null} */
  let timeOut = null;
  /** @type {HTMLElement | null} */
  let pause = null;
  table.watch((snapshot, before) => {
    setContent(byId("hold-up"), pauseMessage(snapshot));
    for (const ruling of newRulings(snapshot, before)) {
      if (!snapshot.paused) pause?.remove();
      const notice = addNotice(ruling.text, reasonFor(ruling));
      if (ruling.kind === "paused" || ruling.kind === "field_silent") pause = notice;
    }
    if (!hasTimedOut(snapshot)) timeOut?.remove();
    else if (!before || !hasTimedOut(before)) {
      timeOut = addNotice(
        gettext("Your time ran out, so a move was made for you."),
        gettext("If it runs out again, auto-play takes over."),
      );
    }
  });
}

/**
 * Says why play has stopped, or returns null if it has not.
 * @param {Snapshot} snapshot
 */
export function pauseMessage({ status, paused, maintenance, withheld, view }) {
  if (withheld) return gettext("This hand is hidden until every table has played it.");
  if (status !== "playing") return null;
  if (maintenance) return gettext("The site is under maintenance. The next hand is dealt when that is over.");
  if (paused) return gettext("Play is paused.");
  return view ? null : gettext("Waiting for the deal…");
}

/**
 * @param {Snapshot} snapshot
 * @param {Snapshot | null} before
 */
function newRulings({ rulings }, before) {
  if (!before) return rulings.slice(-1);
  const known = Math.max(0, ...before.rulings.map(({ id }) => id));
  return rulings.filter(({ id }) => id > known);
}

/** @param {Snapshot["rulings"][number]} ruling */
function reasonFor({ reason }) {
  return reason && fill(gettext("Reason: %(reason)s"), { reason });
}

/** @param {Snapshot} snapshot */
function hasTimedOut(snapshot) {
  return snapshot.status === "playing" && snapshot.time_outs > 0 && !isOnAutoPlay(snapshot);
}

/**
 * @param {string} headline
 * @param {string} detail
 */
function addNotice(headline, detail) {
  const notice = element("div", {}, element("p", {}, element("b", {}, headline), detail));
  notice.append(closeButton(pgettext("button", "Close"), () => notice.remove()));
  const shown = byId("notices");
  shown.append(notice);
  if (shown.children.length > MOST_SHOWN) shown.children[0].remove();
  return notice;
}
