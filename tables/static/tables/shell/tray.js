/** A tray is a box of the layout that holds a pile, and perhaps its label. Its cards are as large as the box allows. */

import { setContent } from "./dom.js";

/** @import { Content } from "./types.js" */

// These are in card widths. Keep them in step with styles/piles.css.
const HEIGHT = 1.38;
const SHOW = 0.44;
const ROW_STEP = 0.82;

const WIDEST_REM = 5.4;
const LABEL_GAP = 4;
const MOST_ROWS = 3;
// A play is easier to read in one row. Unless its cards are small, a short one stays so, and a long one must gain much.
const SMALL_REM = 3;
const SHORT_PLAY = 6;
const CLEAR_GAIN = 1.18;
const SLIGHT_GAIN = 1.05;

const observer = new ResizeObserver((entries) => {
  for (const { target } of entries) fit(/** @type {HTMLElement} */ (target));
});

/**
 * Replaces what is in a tray. The cards are fitted now, and whenever the tray's size changes.
 * @param {HTMLElement} tray
 * @param {Content[]} content
 */
export function fillTray(tray, ...content) {
  setContent(tray, ...content);
  observer.observe(tray);
  fit(tray);
}

/** @param {HTMLElement} tray */
function fit(tray) {
  const count = tray.querySelectorAll(".card").length;
  if (!count) return;
  const { clientWidth: width, clientHeight: height } = tray;
  const label = tray.querySelector(".shape");
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const above = largest(count, width, height - (label ? label.clientHeight + LABEL_GAP : 0), rem);
  const beside = largest(count, width - (label ? label.clientWidth + LABEL_GAP : 0), height, rem);
  const best = beside.cardWidth > CLEAR_GAIN * above.cardWidth ? beside : above;
  tray.toggleAttribute("data-label-beside", best === beside);
  tray.style.setProperty("--card-w", `${best.cardWidth}px`);
  tray.style.setProperty("--per-row", `${best.perRow}`);
}

/**
 * @param {number} count
 * @param {number} width
 * @param {number} height
 * @param {number} rem In pixels.
 */
function largest(count, width, height, rem) {
  let best = { perRow: count, cardWidth: 0 };
  for (let rows = 1; rows <= MOST_ROWS; rows++) {
    const perRow = Math.ceil(count / rows);
    const isSmall = best.cardWidth < SMALL_REM * rem;
    if (perRow < rows || (count <= SHORT_PLAY && !isSmall)) break;
    const [across, down] = [1 + SHOW * (perRow - 1), HEIGHT + ROW_STEP * (rows - 1)];
    const cardWidth = Math.floor(Math.min(WIDEST_REM * rem, width / across, height / down));
    if (cardWidth > (isSmall ? SLIGHT_GAIN : CLEAR_GAIN) * best.cardWidth) best = { perRow, cardWidth };
  }
  return best;
}
