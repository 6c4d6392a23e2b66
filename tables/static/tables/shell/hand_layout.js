/** Where each card of a hand goes, in pixels. */

const NARROWEST_STRIP = 24; // what a finger needs of each card
// These are in card widths.
const HEIGHT = 1.38;
const LIFT = 0.17;
// A raised card of the lower row stays below the suits of the upper row, and below its marks if the hand has any.
const SUIT_ENDS = 0.84;
const MARK_ENDS = 1.03;
const INDEX = 0.43;
const WIDEST_STRIP = 0.7;
const HAND_WIDTH = 3.6;
const GAIN_FOR_TWO_ROWS = 1.05;

/** @typedef {{ x: number, y: number, width: number, height: number }} Box The part of a card that is not covered. */
/** @typedef {{ width: number, height: number, rowStep: number }} Space */

/**
 * Lays the cards out in one row, or in two if that makes them clearly larger.
 * @param {string[]} cards
 * @param {{ width: number, height: number, hasMarks: boolean }} hand
 * @returns {{ cardWidth: number, lift: number, boxes: Box[] }}
 */
export function layOut(cards, { width, height, hasMarks }) {
  const rowStep = LIFT + (hasMarks ? MARK_ENDS : SUIT_ENDS);
  const single = measure([cards.length], { width, height, rowStep });
  const double = twoRows(cards, { width, height, rowStep });
  const gain = single.strip < NARROWEST_STRIP ? 1 : GAIN_FOR_TWO_ROWS;
  const { rows, cardWidth, strip } = double.cardWidth > gain * single.cardWidth ? double : single;
  const top = (height - cardWidth * (HEIGHT + rowStep * (rows.length - 1) - LIFT)) / 2;

  const boxes = rows.flatMap((length, row) => {
    const left = (width - cardWidth - strip * (length - 1)) / 2;
    return Array.from({ length }, (_, column) => ({
      x: Math.round(left + column * strip),
      y: Math.round(top + row * cardWidth * rowStep),
      width: column === length - 1 ? cardWidth : strip,
      height: cardWidth * (row === rows.length - 1 ? HEIGHT : rowStep),
    }));
  });
  return { cardWidth, lift: Math.floor(cardWidth * LIFT), boxes };
}

/**
 * Breaks the hand near its middle. It breaks between two ranks if there is room, so that a pair or a bomb stays whole.
 * @param {string[]} cards
 * @param {Space} space
 */
function twoRows(cards, space) {
  const middle = Math.ceil(cards.length / 2);
  /** @param {number} at */
  const brokenAt = (at) => measure([at, cards.length - at], space);
  const between = [middle, middle - 1, middle + 1, middle - 2].filter((at) => cards[at - 1]?.[0] !== cards[at]?.[0]);
  return between.map(brokenAt).find(({ strip }) => strip >= NARROWEST_STRIP) ?? brokenAt(middle);
}

/**
 * @param {number[]} rows How many cards each has.
 * @param {Space} space
 */
function measure(rows, { width, height, rowStep }) {
  const covered = Math.max(Math.max(...rows) - 1, 1);
  const down = LIFT + rowStep * (rows.length - 1) + HEIGHT;
  const cardWidth = Math.floor(Math.min(height / down, width / (1 + INDEX * covered), width / HAND_WIDTH));
  return { rows, cardWidth, strip: Math.min((width - cardWidth) / covered, cardWidth * WIDEST_STRIP) };
}
