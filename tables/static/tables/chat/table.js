/** Chat at a table: bubbles by the seats, and a sheet that fetches nothing until it is opened. */

/** @import { LiveTable } from "../shell/live_table.js" */
import { part } from "../shell/dom.js";
import { closeSheet, openSheet } from "../shell/sheet.js";
import { showBubble } from "./bubbles.js";
import { Panel } from "./panel.js";

/** @param {LiveTable} table */
export function mountChat(table) {
  const opener = part("open-chat");
  // After a phrase the player is back at their cards; one who types stays for the answer.
  const panel = new Panel((line) => line.preset && line.seat !== null && isOpen() && closeSheet());
  const isOpen = () => panel.root.closest(".backdrop")?.isConnected ?? false;

  opener.addEventListener("click", () => {
    opener.removeAttribute("data-unread");
    openSheet(gettext("Chat"), panel.root);
    panel.root.parentElement?.classList.add("chat-sheet");
    panel.tell("");
    panel.reload();
  });

  table.onChat = (line) => {
    const seat = table.snapshot.seats.findIndex((occupant) => occupant?.user === line.user);
    if (seat >= 0) showBubble(seat, line);
    // A bubble says all there is to a preset, but may cut typed text short.
    const needsReading = line.user !== panel.ownId && (seat < 0 || !line.preset);
    if (isOpen()) panel.log.add([line]);
    else if (needsReading) opener.setAttribute("data-unread", "");
  };

  // A socket that has been away begins with a snapshot of the version that we have, or skips some.
  table.watch((snapshot, before) => {
    if (before && isOpen() && snapshot.version !== before.version + 1) panel.loadPage("");
  });
}
