/** The list of people to tick: narrows it as a name is typed, and counts the ticks. */

const search = /** @type {HTMLInputElement} */ (document.getElementById("people-search"));
const count = /** @type {HTMLElement} */ (document.getElementById("people-count"));
const list = /** @type {HTMLElement} */ (document.getElementById("people"));

/** @param {string} text */
const plain = (text) => text.normalize("NFKC").toLowerCase().replace(/\s/g, "");

function recount() {
  count.textContent = String(list.querySelectorAll(":checked").length);
}

search.addEventListener("input", () => {
  const wanted = plain(search.value);
  for (const row of list.querySelectorAll("label")) row.hidden = !plain(row.textContent ?? "").includes(wanted);
});
// Enter would send the form before the people are ticked.
search.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.isComposing) event.preventDefault();
});
list.addEventListener("change", recount);
window.addEventListener("pageshow", recount);
recount();
