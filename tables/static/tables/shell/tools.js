/** The small buttons beside the player's name. */

/** @import { Hand } from "./hand.js" */
/** @import { LiveTable } from "./live_table.js" */
/** @import { Content, Game } from "./types.js" */
import { button, element } from "./dom.js";
import { askExpert, mayAskExpert } from "./expert.js";
import { avatar, nameOf, occupantOf } from "./people.js";
import { frontContent } from "./pieces.js";
import { openSheet } from "./sheet.js";

/**
 * @param {LiveTable} table
 * @param {Game} game
 * @param {Hand} hand
 * @returns {Content[]} The buttons that appear and disappear come last, so that the others do not move.
 */
export function tools(table, game, hand) {
  const { view, seat, seats, status, clock } = table.snapshot;
  // With no clock nobody needs auto-play, and a slip of the finger would spend the daily's one try.
  const mayAutoPlay = clock > 0 && status === "playing" && seat !== null && !seats[seat]?.auto_play;
  const aside = view && game.aside(view);
  return [
    mayAutoPlay && tool("auto-play", pgettext("button", "Auto"), () => table.command("auto-play/", { on: true })),
    aside && tool("aside", aside.title, () => openAside(table, game)),
    hand.selected.length > 0
      ? tool("clear", pgettext("button", "Clear"), () => hand.select([]), "Escape")
      : mayAskExpert(table.snapshot) && tool("expert", pgettext("button", "Expert"), () => askExpert(table, hand)),
  ];
}

/**
 * @param {string} name
 * @param {string} label
 * @param {() => unknown} onPress
 * @param {string} [key]
 */
function tool(name, label, onPress, key) {
  return button("button.tool", { "data-tool": name, "aria-keyshortcuts": key }, onPress, label);
}

/**
 * @param {LiveTable} table
 * @param {Game} game
 */
function openAside({ snapshot }, game) {
  const aside = snapshot.view && game.aside(snapshot.view);
  if (!aside) return;
  const rows = aside.rows.map(({ seat, front }) => {
    const occupant = occupantOf(snapshot, seat);
    const attributes = { "data-winning": front.winning };
    return element("li", attributes, avatar(occupant, seat), nameOf(occupant), ...frontContent(front));
  });
  openSheet(aside.title, element("ul.aside", {}, ...rows));
}
