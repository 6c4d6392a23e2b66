/** Copying to the clipboard. */

/**
 * Copies an element's text, and leaves it selected, so that it can be copied by hand if this fails. The clipboard API
 * would need HTTPS, which a club's own Wi-Fi does not have, and WeChat may refuse it.
 * @param {Element} shown It must be visible.
 * @returns {boolean} Whether it worked.
 */
export function copyText(shown) {
  getSelection()?.selectAllChildren(shown);
  return document.execCommand("copy");
}
