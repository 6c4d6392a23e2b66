/** The game tabs above a form. A tab swaps only that game's own fields, so nothing that was typed is lost. */

const tabs = [...document.querySelectorAll("#game-tabs a")].filter((tab) => tab instanceof HTMLAnchorElement);

/** @param {Document} page */
const fieldsIn = (page) => [...page.querySelectorAll("[data-game-fields]")];

let wanted = tabs.find((tab) => tab.hasAttribute("aria-current"));
const fieldsOf = new Map([[wanted, fieldsIn(document)]]);

/** @param {HTMLAnchorElement} tab */
async function load(tab) {
  const response = await fetch(tab.href);
  const fields = fieldsIn(new DOMParser().parseFromString(await response.text(), "text/html"));
  if (fields.length === 0)
    location.assign(tab.href); // the server sent some other page, such as an error, so show it
  // A second tap may have loaded them already, and they may have been typed in since.
  else if (!fieldsOf.has(tab)) fieldsOf.set(tab, fields);
}

/** @param {HTMLAnchorElement} tab */
async function choose(tab) {
  wanted = tab;
  if (!fieldsOf.has(tab)) {
    tab.setAttribute("aria-busy", "true");
    await load(tab).finally(() => tab.removeAttribute("aria-busy"));
  }
  const fields = fieldsOf.get(tab);
  if (!fields || tab !== wanted) return;
  for (const [index, shown] of fieldsIn(document).entries()) shown.replaceWith(fields[index]);
  for (const other of tabs) other.removeAttribute("aria-current");
  tab.setAttribute("aria-current", "page");
  document.dispatchEvent(new Event("change"));
  history.replaceState(null, "", tab.href); // the form is posted to the page's own address
}

for (const tab of tabs) {
  tab.addEventListener("click", (event) => {
    event.preventDefault();
    choose(tab);
  });
}

export {}; // so that tsc keeps these names to this file
