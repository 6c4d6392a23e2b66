/** Decides whether to animate a deal. A reload of the page must not animate it again. */

/** @import { Snapshot } from "./types.js" */

const KEY = "dizhu.dealt";

/**
 * Whether to animate this deal. A page that opens during the bidding does, but only the first time.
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
    // Without storage, only a deal that happens while the page is open is animated.
  }
  return unseen && view?.landlord === null;
}
