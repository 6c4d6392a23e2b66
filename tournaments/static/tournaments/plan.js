/** The form for a tournament. It shows only the fields that matter for what has been chosen, and fills in weekly dates. */

import { checkedIn, inputsIn } from "../site/choices.js";

const DAYS_IN_A_WEEK = 7;

/** @param {string} selector */
const elements = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/**
 * A condition such as `venue=online format=swiss|duplicate` holds if each named choice has one of those values.
 * @param {string} condition
 */
function holds(condition) {
  return condition.split(" ").every((term) => {
    const [name, values] = term.split("=");
    return values.split("|").includes(checkedIn(`[name="${name}"]`)[0]?.value ?? "");
  });
}

/**
 * A choice or a bad value that cannot be seen returns to its default, so that it cannot be refused out of sight.
 * @param {HTMLElement} part
 */
function hide(part) {
  part.hidden = true;
  for (const group of part.querySelectorAll(".choices")) {
    /** @type {HTMLInputElement} */ (group.querySelector("input")).checked = true;
  }
  for (const field of part.querySelectorAll("input")) {
    if (!field.validity.valid) field.value = field.defaultValue;
  }
}

function update() {
  const [duplicate] = inputsIn('[name="format"][value="duplicate"]');
  duplicate.disabled = holds("venue=cards");
  if (duplicate.disabled && duplicate.checked) inputsIn('[name="format"]')[0].checked = true;
  for (const part of elements("[data-when]")) {
    if (holds(part.dataset.when ?? "") || part.querySelector(".field-error")) part.hidden = false;
    else hide(part);
  }
  const [rounds] = inputsIn('[name="rounds"]');
  for (const date of elements("[data-round]")) {
    if (Number(date.dataset.round) > Number(rounds.value || rounds.placeholder)) hide(date);
    else date.hidden = false;
  }
}

/** The times are counted in UTC, where a week never changes the hour. The server reads them in the chosen zone. */
function fillInWeeks() {
  const date = new Date(`${inputsIn('[name="starts_at"]')[0].value}Z`);
  if (Number.isNaN(date.getTime())) return;
  for (const field of inputsIn('[type="datetime-local"]:not([name="starts_at"])')) {
    if (field.closest("[hidden]")) continue;
    date.setUTCDate(date.getUTCDate() + DAYS_IN_A_WEEK);
    field.value = date.toISOString().slice(0, "2000-01-01T20:00".length);
  }
}

document.addEventListener("input", update);
document.addEventListener("change", update);
window.addEventListener("pageshow", update);
for (const button of elements("#fill-in-weeks")) {
  button.hidden = false;
  button.addEventListener("click", fillInWeeks);
}
update();
