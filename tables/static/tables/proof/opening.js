/** On the home page: adds this browser's randomness to the first deal against bots, without delaying it. */

import { byId, element } from "../shell/dom.js";
import { freshRandomness } from "./bytes.js";
import { amend } from "./sightings.js";

/** @type {{ ticket: string, commitment: string } | null} */
let offer = null;

async function fetchOffer() {
  try {
    const response = await fetch("/api/v1/deals/opening/");
    if (response.ok) offer = await response.json();
  } catch {
    // The game starts anyway. Its replay will say that this browser added no randomness to the first deal.
  }
}

/** @param {Element} form */
function answerOffer(form) {
  if (!offer) return;
  const { ticket, commitment } = offer;
  const randomness = freshRandomness();
  offer = null;
  // The ticket and the randomness go in one request, so a table with this commitment has accepted both.
  amend({ table: "", deal: 1, commitment, early: true }, { randomness, receipt: "accepted" });
  for (const [name, value] of Object.entries({ ticket, randomness })) {
    form.querySelector(`input[name=${name}]`)?.remove();
    form.append(element("input", { type: "hidden", name, value }));
  }
}

const form = byId("against-bots");
byId("start").addEventListener("click", () => answerOffer(form));
window.addEventListener("pageshow", (event) => event.persisted && fetchOffer());
fetchOffer();
