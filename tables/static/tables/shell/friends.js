/** Friends at the table: the sheet that invites them to the room, and news from them. */

/** @import { LiveTable } from "./live_table.js" */
import { request } from "./api.js";
import { button, element, setContent } from "./dom.js";
import { avatar } from "./people.js";
import { openSheet } from "./sheet.js";
import { toast } from "./toast.js";
import { fill } from "./words.js";

/** @typedef {{ user: { id: string, display_name: string, avatar: string }, status: string }} Friend */

/** @type {Record<string, string>} */
const STATUSES = {
  online: pgettext("friend", "Online"),
  playing: pgettext("friend", "In a game"),
  offline: pgettext("friend", "Offline"),
};
const NEWS = {
  friend_request: gettext("%(name)s wants to be your friend."),
  invitation_declined: gettext("%(name)s cannot play just now."),
};

export function mountFriendNews() {
  for (const [type, words] of Object.entries(NEWS)) {
    document.addEventListener(`table:${type}`, (event) => {
      toast(fill(words, { name: /** @type {CustomEvent} */ (event).detail.user.display_name }));
    });
  }
  if (location.hash !== "#invited") return; // the friends page leads here with this
  history.replaceState(null, "", location.pathname);
  toast(gettext("Invitation sent."));
}

/** @param {LiveTable} table */
export async function openInvitations(table) {
  const list = element("div.friend-list", {}, element("p.muted", {}, gettext("Loading…")));
  openSheet(gettext("Invite friends"), list);
  const answer = await request("friends/", undefined, (message) => setContent(list, element("p.muted", {}, message)));
  if (!answer) return;
  /** @type {Friend[]} */
  const away = answer.results.filter(
    (/** @type {Friend} */ { user }) => !table.snapshot.seats.some((s) => s?.user === user.id),
  );
  const nobody = gettext("No friends to invite yet. Send the room’s link, then tap a player’s avatar to add them.");
  setContent(
    list,
    ...away.map((friend) => row(friend, table.snapshot.id)),
    !away.length && element("p.muted", {}, nobody),
  );
}

/**
 * @param {Friend} friend
 * @param {string} tableId
 */
function row({ user, status }, tableId) {
  const invite = async () => {
    if (!(await request("friends/invitations/", { user: user.id, table: tableId }))) return;
    Object.assign(control, { disabled: true, textContent: pgettext("a friend to a room", "Invited") });
  };
  const look = status === "online" ? "button.button.small.primary" : "button.button.small";
  const control = button(look, {}, invite, pgettext("a friend to a room", "Invite"));
  const note = element("small", { "data-status": status }, STATUSES[status]);
  const name = element("span", {}, element("bdi", {}, user.display_name), note);
  return element("div.person", {}, avatar({ avatar: user.avatar, bot: null }, 0), name, control);
}
