/** Chat at a table: bubbles by the seats, and a sheet that fetches nothing until it is opened. */

/** @import { LiveTable } from "../shell/live_table.js" */
import { byId } from "../shell/dom.js";
import { closeSheet, openSheet } from "../shell/sheet.js";
import { showBubble } from "./bubbles.js";
import { Panel } from "./panel.js";

/** @param {LiveTable} table */
export function mountChat(table) {
  const opener = byId("open-chat");
  // After a preset phrase, close the sheet so that the player sees their cards. After typed text, keep it open.
  const panel = new Panel((line) => line.preset && line.seat !== null && isOpen() && closeSheet());
  const isOpen = () => panel.root.closest(".backdrop")?.isConnected ?? false;

  opener.addEventListener("click", () => {
    opener.removeAttribute("data-unread");
    openSheet(gettext("Chat"), panel.root);
    panel.root.parentElement?.classList.add("chat-sheet");
    panel.showStatus("");
    panel.reload();
  });

  table.onChat = (line) => {
    const seat = table.snapshot.seats.findIndex((occupant) => occupant?.user === line.user);
    if (seat >= 0) showBubble(seat, line);
    // A bubble shows the whole of a preset phrase, but may cut typed text short.
    const needsReading = line.user !== panel.ownId && (seat < 0 || !line.preset);
    if (isOpen()) panel.log.add([line]);
    else if (needsReading) opener.setAttribute("data-unread", "");
  };

  // After a reconnect the version repeats or jumps. We may have missed lines then, so load them.
  table.watch((snapshot, before) => {
    if (before && isOpen() && snapshot.version !== before.version + 1) panel.loadPage("");
  });
}
