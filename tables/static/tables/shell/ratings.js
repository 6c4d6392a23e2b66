/** The players' titles, and how a rated hand changed the viewer's rating. The server tells the page after each one. */

/** @import { LiveTable } from "./live_table.js" */
/** @import { Occupant, Snapshot } from "./types.js" */
import { byId, element, setContent } from "./dom.js";
import { score } from "./pieces.js";
import { toast } from "./toast.js";
import { fill, signed } from "./words.js";

/** @typedef {{ user: string, rating: number, provisional: boolean, title: string, change: number | null }} Rating */
/** @typedef {{ deal_number: number, players: Rating[], has_unrated_player?: boolean }} Ratings */

const CATCH_UP_MS = 5000;

/** @type {Ratings & { titles: Record<string, { name: string, level: number }> }} A replay's page has none. */
const known = JSON.parse(document.getElementById("ratings")?.textContent ?? '{"players": []}');
let isPromoted = false; // by the deal that `known` is about

/**
 * @param {Occupant} occupant
 * @returns {HTMLElement | null} Null for someone who has no rating.
 */
export function titleChip({ user }) {
  const rating = ratingOf(user);
  if (!rating) return null;
  const { name, level } = known.titles[rating.title];
  return element("span.title", { "data-level": level }, name);
}

/** @param {LiveTable} table */
export function mountRatings(table) {
  const line = element("p.result-rating", { role: "status" });
  byId("result-items").before(line);

  /** @param {Ratings | null} ratings */
  const accept = (ratings) => {
    if (!ratings) return;
    const before = ownRating(table.snapshot);
    Object.assign(known, { has_unrated_player: false }, ratings); // the news of a rated hand has no such field
    const after = ownRating(table.snapshot);
    isPromoted = Boolean(before && after && known.titles[after.title].level > known.titles[before.title].level);
    table.redraw();
  };
  const refresh = async () => accept(await table.request("ratings/"));
  const catchUp = () => !document.hidden && awaitsChange(table.snapshot) && refresh();

  document.addEventListener("table:hand_rated", (event) => {
    accept(/** @type {CustomEvent} */ (event).detail);
    const own = ownRating(table.snapshot);
    // The result is gone if the players hurried on, or if a duplicate hand waited for other tables.
    if (own && known.deal_number !== table.snapshot.deal_number) toast(summary(own));
  });
  setTimeout(catchUp, CATCH_UP_MS); // the news may have come before this page's socket opened
  document.addEventListener("table:reconnected", catchUp);
  document.addEventListener("visibilitychange", catchUp);
  table.watch((snapshot, before) => {
    drawChange(line, snapshot);
    const isNew = (/** @type {Occupant | null} */ one) => one?.user && !before?.seats.some((s) => s?.user === one.user);
    if (before && snapshot.seats.some(isNew)) refresh();
  });
}

/**
 * @param {HTMLElement} line
 * @param {Snapshot} snapshot
 */
function drawChange(line, snapshot) {
  const own = ownRating(snapshot);
  line.hidden = !isRatedResult(snapshot);
  if (!own || awaitsChange(snapshot)) return setContent(line, gettext("Updating your rating…"));
  const { name, level } = known.titles[own.title];
  setContent(
    line,
    element("span.title", { "data-level": level }, isPromoted ? promotion(own) : name),
    gettext("Rating"),
    element("b", {}, `${own.rating}${own.provisional ? "?" : ""}`),
    score(own.change ?? 0),
  );
}

/** @param {Rating} own */
function summary(own) {
  const values = { rating: own.rating, change: signed(own.change ?? 0) };
  const words = fill(gettext("Your rating is now %(rating)s (%(change)s)."), values);
  return isPromoted ? `${words} ${promotion(own)}` : words;
}

/** @param {Rating} own */
function promotion({ title }) {
  return fill(gettext("Promoted to %(title)s!"), { title: known.titles[title].name });
}

/** @param {Snapshot} snapshot */
function isRatedResult({ rated, seat, seats, outcome }) {
  // A bot or a guest may have stood in for someone.
  const areAllMembers = seats.every((occupant) => occupant?.user) && !known.has_unrated_player;
  return rated && areAllMembers && seat !== null && Boolean(outcome?.roles.includes("landlord"));
}

/** @param {Snapshot} snapshot */
function awaitsChange(snapshot) {
  return isRatedResult(snapshot) && (known.deal_number !== snapshot.deal_number || ownRating(snapshot)?.change == null);
}

/** @param {Snapshot} snapshot */
function ownRating({ seat, seats }) {
  return seat === null ? undefined : ratingOf(seats[seat]?.user);
}

/** @param {Occupant["user"] | undefined} user */
function ratingOf(user) {
  return known.players.find((rating) => rating.user === user);
}
