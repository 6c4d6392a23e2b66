/** On the front page: puts this browser's randomness into the first deal of a game against bots. No tap waits for it. */

import { element, part } from "../shell/dom.js";
import { freshRandomness } from "./bytes.js";
import { amend } from "./sightings.js";

/** @type {{ ticket: string, commitment: string } | null} */
let offer = null;

async function fetchOffer() {
  try {
    const response = await fetch("/api/v1/deals/opening/");
    if (response.ok) offer = await response.json();
  } catch {
    // The game starts all the same, and its replay says that the first deal came too early.
  }
}

/** @param {Element} form */
function answerOffer(form) {
  if (!offer) return;
  const { ticket, commitment } = offer;
  const randomness = freshRandomness();
  offer = null;
  // The table can have this commitment only by the request that carries the randomness too.
  amend({ table: "", deal: 1, commitment, early: true }, { randomness, receipt: "accepted" });
  for (const [name, value] of Object.entries({ ticket, randomness })) {
    form.querySelector(`input[name=${name}]`)?.remove();
    form.append(element("input", { type: "hidden", name, value }));
  }
}

const form = part("against-bots");
form.addEventListener("submit", () => answerOffer(form));
window.addEventListener("pageshow", (event) => event.persisted && fetchOffer());
fetchOffer();
