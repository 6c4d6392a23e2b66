/** Draws the felt, the playing area that everyone sees: the board, the seats, and the cards in front of them. */

/** @import { LiveTable } from "./live_table.js" */
/** @import { Game, Snapshot, View } from "./types.js" */
import { countdown } from "./clock.js";
import { byId, element, setContent } from "./dom.js";
import { gather, throwDown } from "./flights.js";
import { hasMoved, hasPlayed, isLow } from "./moves.js";
import { avatar, chip, nameOf, occupantOf, roleName, stateChip } from "./people.js";
import { figure, frontContent, score } from "./pieces.js";
import { cardsLeft } from "./words.js";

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
 */
export function mountFelt(table, game) {
  const spots = table.snapshot.seats.map((_, seat) => {
    const plate = element("div.plate", { "data-seat": seat, role: "group" });
    const front = element("div.front", { "data-front": seat });
    return { plate, front, place: element("div.place", {}, plate, front) };
  });
  byId("felt").append(...spots.map(({ place }) => place));

  table.watch((snapshot, before) => {
    const { view, seats } = snapshot;
    byId("play").hidden = view === null;
    drawBar(snapshot, game);
    if (!view) return;
    const was = before?.deal_number === snapshot.deal_number ? before?.view : null;
    const moved = spots.map((_, seat) => Boolean(was && hasMoved(game, was, view, seat)));
    spots.forEach(({ front }, seat) => {
      const taker = was ? game.front(was, seat).takenBy : undefined;
      if (moved[seat] || (before && !was)) gather(front, taker === undefined ? byId("felt") : spots[taker].plate);
    });
    spots.forEach(({ place, plate, front }, seat) => {
      const steps = (seat - (snapshot.seat ?? 0) + seats.length) % seats.length;
      place.dataset.place = PLACES[seats.length][steps];
      const home = steps === 0 ? byId("own-plate") : place;
      if (plate.parentElement !== home) home.prepend(plate);
      drawPlate(plate, snapshot, view, seat, game.badge(view, seat));
      const lying = game.front(view, seat);
      front.toggleAttribute("data-winning", Boolean(lying.winning));
      setContent(front, ...frontContent(lying));
    });
    setContent(byId("prompt"), ...game.prompt(view));
    if (!was) return;
    spots.forEach(({ plate, front }, seat) => {
      if (moved[seat]) throwDown(front, hasPlayed(was, view, seat) ? plate : byId("felt"));
    });
    game.react(was, view, snapshot.outcome);
  });
}

/**
 * @param {Snapshot} snapshot
 * @param {Game} game
 */
function drawBar({ view, outcome, hand_number, hands }, game) {
  const voided = outcome?.headline.code === "voided"; // a voided hand pays nothing, so hide the strip
  setContent(byId("board"), ...(view ? game.board(view) : []));
  setContent(byId("strip"), ...(view && !voided ? game.strip(view) : []));
  setContent(byId("progress"), hand_number > 0 && figure("hand", pgettext("board", "Hand"), `${hand_number}/${hands}`));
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
    element("span.portrait", {}, avatar(occupant, seat, role), role && chip(role, roleName(role))),
    nameOf(occupant),
    element("span.standing", {}, score(snapshot.totals[seat]), stateChip(occupant), clock),
    cardCount(view.counts[seat], view.phase !== "over"),
    badge && chip("badge", badge),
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
