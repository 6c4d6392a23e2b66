/** The picture of a hand's result, and putting any picture away when the player is needed. */

/** @import { LiveTable } from "./live_table.js" */
/** @import { Snapshot } from "./types.js" */
import { closePicture } from "../../site/sharing/sheet.js";
import { byId } from "./dom.js";

/** @param {LiveTable} table */
export function mountSharing(table) {
  table.watch((snapshot, before) => {
    const { reveal, replay, outcome } = snapshot;
    byId("share-result").hidden = !(reveal && replay && outcome?.counts);
    byId("share-result").dataset.share = replay ?? "";
    if (before && isOwnTurn(snapshot) && !isOwnTurn(before)) closePicture();
  });
}

/** @param {Snapshot} snapshot */
function isOwnTurn({ seat, view }) {
  return seat !== null && Boolean(view?.turn.includes(seat));
}
