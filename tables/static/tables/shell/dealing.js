/** Telling a deal from a page that is only loaded again. */

/** @import { Snapshot } from "./types.js" */

const KEY = "dizhu.dealt";

/**
 * Whether to show these cards being dealt. A page that opens on the bidding does, but only once.
 * @param {Snapshot} snapshot
 * @param {Snapshot | null} before
 */
export function isFreshDeal({ id, deal_number: deal, view }, before) {
  if (before?.view && before.deal_number === deal) return false;
  let unseen = before !== null;
  try {
    unseen = sessionStorage.getItem(KEY) !== `${id}/${deal}`;
    sessionStorage.setItem(KEY, `${id}/${deal}`);
  } catch {
    // With no storage, only a deal that happens while the page is open is shown.
  }
  return unseen && view?.landlord === null;
}
