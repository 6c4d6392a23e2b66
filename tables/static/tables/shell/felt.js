/** Draws the felt, the playing area that everyone sees: the board, the seats, and the cards in front of them. */

/** @import { LiveTable } from "./live_table.js" */
/** @import { Game, Snapshot, View } from "./types.js" */
import { countdown, roundClock } from "./clock.js";
import { byId, element, setContent } from "./dom.js";
import { gather, throwDown } from "./flights.js";
import { hasMoved, hasPlayed, isLow } from "./moves.js";
import { chip, nameOf, occupantOf, portrait, roleName, stateChip } from "./people.js";
import { figure, frontContent, pile, score } from "./pieces.js";
import { titleChip } from "./ratings.js";
import { fillTray } from "./tray.js";
import { cardsLeft } from "./words.js";

/** @typedef {Record<"place" | "plate" | "openHand" | "front", HTMLElement>} Spot The elements of one seat. */
/** @typedef {(view: View, seat: number) => string[]} OpenHand The cards that another seat holds face up. */

/**
 * The position of each seat, anticlockwise from the viewer, for each number of seats.
 * @type {Record<number, string[]>}
 */
const PLACES = {
  2: ["near", "top"],
  3: ["near", "right", "left"],
  4: ["near", "right", "top", "left"],
  5: ["near", "right", "top-right", "top-left", "left"],
};

/**
 * @param {LiveTable} table
 * @param {Game} game
 * @param {OpenHand} openHandOf
 */
export function mountFelt(table, game, openHandOf = game.openHand) {
  const spots = table.snapshot.seats.map((_, seat) => spotFor(seat));
  table.watch((snapshot, before) => {
    const { view } = snapshot;
    byId("play").hidden = view === null;
    drawBar(snapshot, game);
    if (!view) return;
    const was = before?.deal_number === snapshot.deal_number ? before?.view : null;
    const moved = spots.map((_, seat) => Boolean(was && hasMoved(game, was, view, seat)));
    spots.forEach(({ front }, seat) => {
      const taker = was ? game.front(was, seat).takenBy : undefined;
      if (moved[seat] || (before && !was)) gather(front, taker === undefined ? byId("felt") : spots[taker].plate);
    });
    setContent(byId("prompt"), ...game.prompt(view));
    spots.forEach((spot, seat) => {
      seatAt(spot, PLACES[spots.length][(seat - (snapshot.seat ?? 0) + spots.length) % spots.length]);
      drawPlate(spot.plate, snapshot, view, seat, game.badge(view, seat));
    });
    drawCards(spots, view, game, openHandOf);
    if (!was) return;
    spots.forEach(({ plate, front }, seat) => {
      if (moved[seat]) throwDown(front, hasPlayed(was, view, seat) ? plate : byId("felt"));
    });
    game.react(was, view, snapshot.outcome);
  });
}

/**
 * @param {number} seat
 * @returns {Spot}
 */
function spotFor(seat) {
  const plate = element("div.plate", { "data-seat": seat, role: "group" });
  const openHand = element("div.open-hand.tray", { "data-hand": seat });
  const front = element("div.front.tray", { "data-front": seat });
  return { plate, openHand, front, place: element("div.place", {}, plate, openHand, front) };
}

/**
 * The viewer's play lies above the buttons, and their plate is under the hand. The other seats are on the felt.
 * @param {Spot} spot
 * @param {string} position
 */
function seatAt({ place, plate }, position) {
  if (place.dataset.place === position) return;
  place.dataset.place = position;
  byId(position === "near" ? "near" : "felt").prepend(place);
  (position === "near" ? byId("own-plate") : place).prepend(plate);
}

/**
 * @param {Spot[]} spots
 * @param {View} view
 * @param {Game} game
 * @param {OpenHand} openHandOf
 */
function drawCards(spots, view, game, openHandOf) {
  const isFar = spots.map(({ place }) => place.dataset.place !== "near");
  const fronts = spots.map((_, seat) => game.front(view, seat));
  const openHands = spots.map((_, seat) => (isFar[seat] ? openHandOf(view, seat) : []));
  const farPlays = fronts.filter(({ cards }, seat) => isFar[seat] && cards?.length);
  byId("felt").dataset.openHands = `${openHands.filter((cards) => cards.length).length}`;
  const near = fronts[isFar.indexOf(false)];
  byId("play").dataset.near = near.cards?.length ? "cards" : near.says ? "words" : "empty";
  spots.forEach(({ front, openHand }, seat) => {
    front.toggleAttribute("data-winning", Boolean(fronts[seat].winning));
    // A play moves towards the middle while no other lies there.
    front.toggleAttribute("data-wide", farPlays.length === 1 && farPlays[0] === fronts[seat]);
    fillTray(openHand, openHands[seat].length > 0 && pile(openHands[seat], view.wild));
    fillTray(front, ...frontContent(fronts[seat], view.wild));
  });
  const kitty = game.kittyOnFelt(view);
  setContent(byId("middle"), kitty.length > 0 && pile(kitty, view.wild));
}

/**
 * @param {Snapshot} snapshot
 * @param {Game} game
 */
function drawBar(snapshot, game) {
  const { view, outcome, hand_number, hands } = snapshot;
  const voided = outcome?.headline.code === "voided"; // a voided hand pays nothing, so hide the strip
  setContent(byId("board"), ...(view ? game.board(view) : []));
  setContent(byId("strip"), ...(view && !voided ? game.strip(view) : []));
  setContent(byId("progress"), hand_number > 0 && figure("hand", handCaption(snapshot), `${hand_number}/${hands}`));
}

/**
 * The bar has no room for another figure, so a round's time limit takes the place of this caption.
 * @param {Snapshot} snapshot
 */
function handCaption({ event, status, paused, rulings }) {
  if (!event?.round_ends_at || status !== "playing" || paused) return pgettext("board", "Hand");
  const isTimeUp = rulings.some(({ kind }) => kind === "time_up");
  return isTimeUp ? pgettext("board", "Last") : roundClock(event.round_ends_at);
}

/**
 * @param {HTMLElement} plate
 * @param {Snapshot} snapshot
 * @param {View} view
 * @param {number} seat
 * @param {string | null} badge
 */
function drawPlate(plate, snapshot, view, seat, badge) {
  const occupant = occupantOf(snapshot, seat);
  const role = view.landlord === null ? null : view.landlord === seat ? "landlord" : "farmer";
  const toAct = snapshot.status === "playing" && view.turn.includes(seat);
  const onTheClock = toAct && seat !== snapshot.seat && !occupant.auto_play && !occupant.left;
  const clock = onTheClock && snapshot.deadline && countdown(snapshot.deadline, "span.timer");
  plate.toggleAttribute("data-turn", toAct);
  plate.setAttribute("aria-label", occupant.name);
  setContent(
    plate,
    portrait(occupant, seat, role, role && chip(role, roleName(role))),
    element(
      "span.caption",
      {},
      nameOf(occupant),
      element("span.standing", {}, titleChip(occupant), score(snapshot.totals[seat])),
    ),
    cardCount(view.counts[seat], view.phase !== "over"),
    element("span.tags", {}, badge && chip("badge", badge), stateChip(occupant), clock),
  );
}

/**
 * @param {number} count
 * @param {boolean} inPlay
 */
function cardCount(count, inPlay) {
  const attributes = { role: "img", "aria-label": cardsLeft(count), "data-alarm": inPlay && isLow(count) };
  return element("span.count", attributes, `${count}`);
}
