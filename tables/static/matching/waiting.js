/** Tells the server when the player leaves a page that waits for a match, so that they are not matched while away. */

const away = /** @type {HTMLFormElement} */ (document.getElementById("away"));

function stepAway() {
  navigator.sendBeacon(away.action, new FormData(away));
}

// Safari may fire only one of these two events.
window.addEventListener("pagehide", stepAway);
document.addEventListener("visibilitychange", () => document.hidden && stepAway());
// Each poll tells the server that the player is still here, so a hidden page does not poll.
document.addEventListener("htmx:confirm", (event) => {
  if (document.hidden && /** @type {Element} */ (event.target).id === "search-progress") event.preventDefault();
});
