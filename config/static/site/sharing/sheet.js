/** A tap on anything with `data-share="PATH"` shows the picture of that page. The drawing code is loaded only then. */

/** @import { Sharing, Words } from "./types.js" */
import { copyText } from "./copy.js";

const DOUBLE_TAP_MS = 500;

/** @type {(() => void) | null} */
let close = null;

export function closePicture() {
  close?.();
}

/** @param {HTMLElement} opener */
async function showPicture(opener) {
  const template = /** @type {HTMLTemplateElement} */ (document.querySelector(".sharing-template"));
  const sheet = /** @type {HTMLElement} */ (document.importNode(template.content, true).firstElementChild);
  const [figure, status, link, copy] = ["figure", "[role=status]", ".sharing-link", "[data-copy]"].map(
    (selector) => /** @type {HTMLElement} */ (sheet.querySelector(selector)),
  );
  open(sheet, opener);
  copy.addEventListener("click", () => {
    if (copyText(link)) copy.textContent = copy.dataset.done ?? "";
  });
  try {
    const [answer, { draw }] = await Promise.all([describe(opener.dataset.share ?? ""), import("./draw.js")]);
    if ("message" in answer) {
      status.textContent = answer.message;
      return;
    }
    link.textContent = answer.url;
    link.hidden = copy.hidden = false;
    // WeChat can send or save only a real image with a data: URL, not a canvas or a blob.
    const { title, subtitle } = answer.picture;
    const src = await draw(answer, /** @type {Words} */ (figure.dataset));
    figure.append(Object.assign(new Image(), { src, alt: `${title} · ${subtitle}` }));
    status.textContent = status.dataset.drawn ?? "";
  } catch {
    status.textContent = status.dataset.failed ?? "";
  } finally {
    figure.removeAttribute("aria-busy");
  }
}

/**
 * @param {string} path
 * @returns {Promise<Sharing | { message: string }>}
 */
async function describe(path) {
  const headers = { "Accept-Language": document.documentElement.lang };
  return (await fetch(`/api/v1/sharing/?${new URLSearchParams({ path })}`, { headers })).json();
}

/**
 * @param {HTMLElement} sheet
 * @param {HTMLElement} opener
 */
function open(sheet, opener) {
  const openedAt = performance.now();
  sheet.addEventListener("click", ({ target, detail }) => {
    const isSecondTap = detail > 0 && performance.now() - openedAt < DOUBLE_TAP_MS;
    if (!isSecondTap && /** @type {Element} */ (target).matches(".sharing, figure, [data-close]")) closePicture();
  });
  sheet.addEventListener("keydown", (event) => {
    event.stopPropagation(); // the table has keys of its own
    if (event.key === "Escape") closePicture();
    if (event.key !== "Tab") return;
    event.preventDefault();
    const buttons = [...sheet.querySelectorAll("button")].filter((button) => !button.hidden);
    (buttons.find((button) => button !== event.target) ?? buttons[0]).focus();
  });
  close = () => {
    close = null;
    sheet.remove();
    opener.focus();
  };
  document.body.append(sheet);
  sheet.focus();
}

document.addEventListener("click", ({ target }) => {
  const opener = /** @type {Element} */ (target).closest("[data-share]");
  if (opener instanceof HTMLElement && !close) showPicture(opener);
});
