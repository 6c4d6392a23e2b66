/** Building and updating elements. Strings always become text, never markup. */

/** @import { Content } from "./types.js" */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * Returns the element with this id, and throws if the page has none.
 * @param {string} id
 */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}`);
  return found;
}

/**
 * @param {string} selector A tag and its classes, such as "span.card.back".
 * @param {Attributes} attributes One that is false, null or undefined is left out.
 * @param {Content[]} children
 */
export function element(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElement(tag);
  if (classes.length) made.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) made.setAttribute(name, value === true ? "" : String(value));
  }
  made.append(...nodesOf(children));
  return made;
}

/**
 * Creates a button. `setContent` may keep an older button with the same markup, and with it the older handler. So
 * `onPress` must not depend on anything that the markup does not show.
 * @param {string} selector
 * @param {Attributes} attributes
 * @param {() => unknown} onPress
 * @param {Content[]} children
 */
export function button(selector, attributes, onPress, ...children) {
  const made = element(selector, { type: "button", ...attributes }, ...children);
  whenPressed(made, onPress);
  return made;
}

/**
 * Calls `onPress` on a click. If it returns a promise, further clicks are ignored until that settles.
 * @param {HTMLElement} control
 * @param {() => unknown} onPress
 */
export function whenPressed(control, onPress) {
  let pending = false;
  control.addEventListener("click", async () => {
    if (pending) return;
    pending = true;
    try {
      await onPress();
    } finally {
      pending = false;
    }
  });
}

/**
 * Replaces the children of `parent`. An old child that equals the new one is kept, so that an update does not restart
 * an animation or remove a button while it is being pressed.
 * @param {Element} parent
 * @param {Content[]} children
 */
export function setContent(parent, ...children) {
  const wanted = nodesOf(children);
  const present = [...parent.childNodes];
  wanted.forEach((node, index) => {
    if (!present[index]) parent.append(node);
    else if (!present[index].isEqualNode(node)) present[index].replaceWith(node);
  });
  for (const surplus of present.slice(wanted.length)) surplus.remove();
}

/** @param {Content[]} children */
function nodesOf(children) {
  return children.flatMap((child) => {
    if (!child) return [];
    return [typeof child === "string" ? document.createTextNode(child) : child];
  });
}
