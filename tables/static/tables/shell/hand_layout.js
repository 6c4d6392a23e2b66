/** Where each card of a hand goes, in pixels. */

const NARROWEST_STRIP = 24;
// These are in card widths.
const HEIGHT = 1.38;
const LIFT = 0.17;
const MARK_ENDS = 1.03; // where a card's mark ends; a raised card of the lower row stays below it
const ROW_STEP = MARK_ENDS + LIFT;
const INDEX = 0.43;
const WIDEST_STRIP = 0.62;
const HAND_WIDTH = 5;

/** @typedef {{ x: number, y: number, width: number, height: number }} Box The part of a card that is not covered. */

/**
 * Lays the cards out in one row. It uses two if one would leave too little of each card for a finger, and two rows make
 * the cards bigger.
 * @param {number} count
 * @param {number} width
 * @param {number} height
 * @returns {{ cardWidth: number, lift: number, boxes: Box[] }}
 */
export function layOut(count, width, height) {
  const [single, double] = [1, 2].map((rows) => measure(count, rows, width, height));
  const cramped = count > 1 && single.strip < NARROWEST_STRIP && double.cardWidth > single.cardWidth;
  const { rows, perRow, cardWidth, strip } = cramped ? double : single;
  const left = (width - cardWidth - strip * (perRow - 1)) / 2;
  const top = (height - cardWidth * (HEIGHT + ROW_STEP * (rows - 1) - LIFT)) / 2;

  const boxes = Array.from({ length: count }, (_, index) => {
    const [row, column] = [Math.floor(index / perRow), index % perRow];
    return {
      x: Math.round(left + column * strip),
      y: Math.round(top + row * cardWidth * ROW_STEP),
      width: column === perRow - 1 || index === count - 1 ? cardWidth : strip,
      height: cardWidth * (row === rows - 1 ? HEIGHT : ROW_STEP),
    };
  });
  return { cardWidth, lift: Math.floor(cardWidth * LIFT), boxes };
}

/**
 * @param {number} count
 * @param {number} rows
 * @param {number} width
 * @param {number} height
 */
function measure(count, rows, width, height) {
  const perRow = Math.ceil(count / rows);
  const covered = Math.max(perRow - 1, 1);
  const cardWidth = Math.floor(
    Math.min(height / (LIFT + ROW_STEP * (rows - 1) + HEIGHT), width / (1 + INDEX * covered), width / HAND_WIDTH),
  );
  return { rows, perRow, cardWidth, strip: Math.min((width - cardWidth) / covered, cardWidth * WIDEST_STRIP) };
}
