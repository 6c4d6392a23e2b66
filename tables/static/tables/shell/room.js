/** The waiting room: the invitation, the seats, and getting ready. */

/** @import { LiveTable } from "./live_table.js" */
/** @import { Content, Occupant, Snapshot } from "./types.js" */
import { msUntil } from "./clock.js";
import { button, byId, element, setContent } from "./dom.js";
import { mountFriendNews, openInvitations } from "./friends.js";
import { chip, nameOf, portrait, stateChip } from "./people.js";
import { titleChip } from "./ratings.js";
import { toast } from "./toast.js";
import { fill } from "./words.js";

/** @type {Record<string, string>} */
const LEVELS = {
  easy: pgettext("bot level", "Easy"),
  normal: pgettext("bot level", "Normal"),
  expert: pgettext("bot level", "Expert"),
};

/** Chooses the level of new bots. The same element is reused on every redraw, so it keeps its value. */
const levelPicker = /** @type {HTMLSelectElement} */ (
  element("select.button", { "aria-label": gettext("Level of new bots") })
);

/** @param {LiveTable} table */
export function mountRoom(table) {
  for (const value of table.snapshot.bot_levels) {
    levelPicker.append(element("option", { value, selected: value === "normal" }, LEVELS[value]));
  }
  byId("copy-link").addEventListener("click", copyInvitation);
  mountFriendNews();
  // The room does not start while a player's socket is closed, so nobody is dealt in while in another app.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden && table.snapshot.status === "waiting") table.connection.suspend();
  });
  let timer = 0;
  table.watch((snapshot, before) => {
    clearTimeout(timer);
    byId("room").hidden = snapshot.status !== "waiting";
    if (snapshot.status !== "waiting") return;
    if (snapshot.removed_until) timer = setTimeout(() => table.refresh(), msUntil(snapshot.removed_until) + 1000);
    if (before && isHost(snapshot) && before.seat !== null && !isHost(before)) toast(gettext("You are the host now."));
    const seats = snapshot.seats.map((occupant, seat) =>
      element("li", { "data-room-seat": seat }, ...(occupant ? taken(table, occupant, seat) : empty(table, seat))),
    );
    setContent(byId("room-seats"), ...seats);
    setContent(byId("room-state"), waitingFor(snapshot));
    setContent(byId("room-buttons"), ...buttons(table));
  });
}

/** @param {Snapshot} snapshot */
function isHost({ seat, host }) {
  return seat !== null && seat === host;
}

/**
 * @param {LiveTable} table
 * @param {Occupant} occupant
 * @param {number} seat
 * @returns {Content[]}
 */
function taken(table, occupant, seat) {
  const { snapshot } = table;
  const label = fill(gettext("Remove %(name)s"), { name: occupant.name });
  const remove = () => table.command("vacate/", { seat });
  const unready = () => table.command("ready/", { ready: false });
  return [
    portrait(occupant, seat),
    nameOf(occupant),
    titleChip(occupant),
    seat === snapshot.seat && chip("you", pgettext("seat", "You")),
    seat === snapshot.host && chip("host", pgettext("seat", "Host")),
    stateChip(occupant),
    element(
      "span.readiness",
      { "data-ready": occupant.ready },
      occupant.ready ? pgettext("seat", "Ready") : pgettext("seat", "Not ready"),
    ),
    // This button is away from "Ready", so that a double tap cannot hit it.
    seat === snapshot.seat &&
      occupant.ready &&
      button("button.tool", { "data-room": "unready" }, unready, pgettext("button", "Not ready yet")),
    isHost(snapshot) && seat !== snapshot.seat && button("button.remove", { "aria-label": label }, remove, "×"),
  ];
}

/**
 * @param {LiveTable} table
 * @param {number} seat
 * @returns {Content[]}
 */
function empty(table, seat) {
  const addBot = () => table.command("bots/", { seat, level: levelPicker.value });
  const invite = () => openInvitations(table);
  const name = table.snapshot.kept_for[seat];
  return [
    element("span.avatar.vacant"),
    element(
      "span.name.vacant",
      {},
      name ? fill(gettext("Kept for %(name)s"), { name }) : pgettext("seat", "Empty seat"),
    ),
    table.snapshot.seat !== null &&
      button("button.tool", { "data-room": "invite" }, invite, pgettext("empty seat", "Invite")),
    isHost(table.snapshot) && button("button.tool", { "data-room": "bot" }, addBot, pgettext("button", "Add a bot")),
  ];
}

/** @param {Snapshot} snapshot */
function waitingFor({ seats }) {
  const count = seats.filter((occupant) => occupant === null).length;
  if (!count) return gettext("The cards are dealt when everyone is ready.");
  return fill(ngettext("Waiting for %(count)s more player.", "Waiting for %(count)s more players.", count), { count });
}

/**
 * @param {LiveTable} table
 * @returns {Content[]}
 */
function buttons(table) {
  const { seat, seats } = table.snapshot;
  const hasRoom = seats.includes(null);
  /** @type {(selector: string, name: string, label: string, route: string, body?: object) => HTMLElement} */
  const command = (selector, name, label, route, body) =>
    button(selector, { "data-room": name }, () => table.command(route, body), label);

  if (seat === null) {
    if (table.snapshot.removed_until) {
      const told = gettext("The host removed you. You can sit down again in a few minutes.");
      return [element("p.notice.warning", { role: "alert" }, told)];
    }
    if (!hasRoom) return [element("p", {}, gettext("The seats are taken, but you can stay and watch."))];
    return [command("button.button.primary", "join", pgettext("button", "Sit down"), "join/")];
  }
  const mayAddBots = hasRoom && isHost(table.snapshot);
  const addBots = () => table.command("bots/", { level: levelPicker.value });
  return [
    mayAddBots && levelPicker,
    mayAddBots && button("button.button", { "data-room": "bots" }, addBots, gettext("Fill with bots")),
    seats[seat]?.ready
      ? element("button.button", { disabled: true }, pgettext("seat", "Ready"))
      : command("button.button.primary", "ready", pgettext("button", "Ready"), "ready/", { ready: true }),
  ];
}

async function copyInvitation() {
  const field = /** @type {HTMLInputElement} */ (byId("invite-link"));
  let copied = true;
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // There is no clipboard API on plain HTTP, and WeChat may refuse it.
    field.focus();
    field.setSelectionRange(0, field.value.length);
    copied = document.execCommand("copy");
  }
  toast(copied ? gettext("Link copied. Send it to your friends.") : gettext("Press and hold the link to copy it."));
}
