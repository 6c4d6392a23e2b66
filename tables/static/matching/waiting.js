/** Nobody is matched while they are not looking at the waiting page. */

const away = /** @type {HTMLFormElement} */ (document.getElementById("away"));

function stepAway() {
  navigator.sendBeacon(away.action, new FormData(away));
}

// Safari may leave a page with only one of these two.
window.addEventListener("pagehide", stepAway);
document.addEventListener("visibilitychange", () => document.hidden && stepAway());
// Each look for a match says that they are still here.
document.addEventListener("htmx:confirm", (event) => {
  if (document.hidden && /** @type {Element} */ (event.target).id === "search-progress") event.preventDefault();
});
