/** The sheet that a tap on an avatar opens: who the player is, their record in this game, and adding them. */

/** @import { LiveTable } from "./live_table.js" */
/** @import { Content, Occupant } from "./types.js" */
import { request } from "./api.js";
import { button, byId, element, setContent } from "./dom.js";
import { avatar, occupantOf } from "./people.js";
import { confirm, openSheet } from "./sheet.js";
import { toast } from "./toast.js";

/** @typedef {{ url: string, relation: string, lines: { label: string, value: string }[] }} Card */

/**
 * @param {LiveTable} table
 * @param {() => number | null} ownSeat Where the reader sits. They may change their avatar.
 */
export function mountPlayerCards(table, ownSeat = () => table.snapshot.seat) {
  byId("table").addEventListener("click", ({ target }) => {
    const seat = target instanceof Element && target.closest("[data-player]")?.getAttribute("data-player");
    if (!seat) return;
    const { snapshot } = table;
    const occupant = occupantOf(snapshot, Number(seat));
    const record = element("div", { role: "status" }, element("p.muted", {}, gettext("Loading…")));
    const links = element("div.buttons");
    openSheet(occupant.name, element("div.player-card", {}, avatar(occupant, Number(seat)), record), links);
    fillIn(record, links, occupant, snapshot.rules.game, Number(seat) === ownSeat());
  });
}

/**
 * @param {HTMLElement} record
 * @param {HTMLElement} links
 * @param {Occupant} occupant
 * @param {string} game
 * @param {boolean} isOwn
 */
async function fillIn(record, links, { user, bot }, game, isOwn) {
  if (bot !== null)
    return setContent(record, element("p", {}, gettext("One of this site’s bots. It sees only its own cards.")));
  const say = (/** @type {string} */ words) => setContent(record, element("p.muted", {}, words));
  if (user === null) return say(gettext("This account has been deleted."));
  /** @type {Card | null} */
  const card = await request(`users/${user}/card/?game=${game}`, undefined, say);
  if (!card) return;
  const lines = card.lines.flatMap(({ label, value }) => [element("dt", {}, label), element("dd", {}, value)]);
  setContent(record, element("dl.facts", {}, ...lines));
  const mayPost = "csrf" in byId("table").dataset; // a replay that is open to all has no token
  /** @param {string} relation */
  const drawLinks = (relation) =>
    setContent(
      links,
      isOwn && link(`/accounts/avatar/?next=${encodeURIComponent(location.pathname)}`, gettext("Change your avatar")),
      link(card.url, gettext("Full record"), "_blank"), // in a new tab, so that the table stays open
      ...(mayPost ? relationButtons(user, relation, drawLinks) : []),
    );
  drawLinks(card.relation);
}

/**
 * @param {string | number} user
 * @param {string} relation What the player is to the reader.
 * @param {(relation: string) => void} onChange
 * @returns {Content[]}
 */
function relationButtons(user, relation, onChange) {
  const befriend = async () => {
    const answer = await request("friends/requests/", { user }); // this also accepts a request from them
    if (answer) onChange(answer.relation);
  };
  const unblock = async () => (await request("chat/blocks/remove/", { user })) && onChange("none");
  const block = async () => {
    const warning = gettext("You will get no chat or requests from them, and quick match will keep you apart.");
    if ((await confirm(element("p", {}, warning))) && (await request("chat/blocks/", { user })))
      toast(gettext("Blocked."));
  };
  if (relation === "self") return [];
  if (relation === "blocked") return [button("button.button", {}, unblock, gettext("Unblock"))];
  /** @type {Record<string, string>} */
  const labels = {
    none: gettext("Add friend"),
    asking: gettext("Accept friend"),
    asked: gettext("Request sent"),
    friend: pgettext("state", "Friends"),
  };
  const disabled = relation === "asked" || relation === "friend";
  return [
    button("button.button.primary", { disabled }, befriend, labels[relation]),
    button("button.block-player", {}, block, pgettext("chat", "Block")),
  ];
}

/**
 * @param {string} href
 * @param {string} label
 * @param {string} [target]
 * @returns {Content}
 */
function link(href, label, target) {
  return element("a.button", { href, target }, label);
}
