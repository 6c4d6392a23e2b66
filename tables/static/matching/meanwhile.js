/** Takes a player from their game against bots to the table that quick match has found. */

import { byId } from "../tables/shell/dom.js";
import { sound, vibrate } from "../tables/shell/sound.js";
import "./waiting.js";

const NOTICE_MS = 1500; // so that a tap meant for this table does not land on the next

/** While the search goes on, "Play again" opens another table that keeps it going. */
function routePlayAgain() {
  const again = /** @type {HTMLButtonElement} */ (byId("again"));
  const isSearching = byId("search").children.length > 0;
  again.type = isSearching ? "submit" : "button";
  if (isSearching) again.setAttribute("form", "search-again");
  else again.removeAttribute("form");
}

byId("search").addEventListener("htmx:afterSwap", () => {
  routePlayAgain();
  const found = document.getElementById("search-found");
  if (!(found instanceof HTMLAnchorElement)) return;
  sound("turn");
  vibrate(60, 80, 60);
  setTimeout(() => location.replace(found.href), NOTICE_MS);
});
routePlayAgain();
