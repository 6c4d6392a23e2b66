/** The result panel: the score of a hand item by item, and the standings when the table finishes. */

/** @import { LiveTable } from "./live_table.js" */
/** @import { Content, Game, Outcome, Snapshot, View } from "./types.js" */
import { countdown } from "./clock.js";
import { byId, element, setContent, whenPressed } from "./dom.js";
import { callOut } from "./effects.js";
import { pauseMessage } from "./notices.js";
import { chip, nameOf, occupantOf, portrait, stateChip } from "./people.js";
import { pile, score } from "./pieces.js";
import { mountRatings, titleChip } from "./ratings.js";
import { sound } from "./sound.js";
import { toast } from "./toast.js";
import { fill, pileName } from "./words.js";

const LAST_PLAY_MS = 1800;

/**
 * @param {LiveTable} table
 * @param {Game} game
 */
export function mountResult(table, game) {
  let timer = 0;
  /** @param {"none" | "open" | "aside"} state */
  const setState = (state) => {
    clearTimeout(timer);
    byId("result").hidden = state !== "open";
    byId("show-result").hidden = state !== "aside";
    // Move the focus to the result, unless the player is in the chat or the menu.
    if (state !== "none" && !document.querySelector(".sheet"))
      byId(state === "open" ? "result-panel" : "show-result").focus();
  };
  const announce = () => {
    setState("open");
    sound(byId("result").dataset.mood ?? "");
  };
  mountRatings(table);
  byId("hide-result").addEventListener("click", () => setState("aside"));
  byId("show-result").addEventListener("click", () => setState("open"));
  whenPressed(byId("next-hand"), () => table.command("next-hand/", { deal_number: table.snapshot.deal_number }));
  whenPressed(byId("again"), async () => {
    if (byId("again").hasAttribute("form")) return; // after a quick match, the button submits a form to join the queue
    const next = await table.request("rematch/", {});
    if (next) location.assign(`/t/${next.id}/`);
  });

  table.watch((snapshot, before) => {
    const sameDeal = before?.deal_number === snapshot.deal_number;
    const { outcome, status } = snapshot;
    if (status === "playing" && outcome?.counts === false && !(sameDeal && before?.outcome)) announceRedeal(outcome);
    if (snapshot.seat === null && snapshot.rematch && before && before.rematch !== snapshot.rematch)
      location.assign(`/t/${snapshot.rematch}/`); // spectators follow the players to the rematch
    if (!hasResult(snapshot)) return setState("none");
    // A table that closes on a redeal has only its totals to show.
    draw(outcome?.counts ? snapshot : { ...snapshot, outcome: null, reveal: null }, game);
    if (!before) setState("open");
    else if (!sameDeal || !hasResult(before)) timer = setTimeout(announce, LAST_PLAY_MS);
  });
}

/** @param {Snapshot} snapshot */
function hasResult({ outcome, status, withheld }) {
  return Boolean(outcome?.counts) || (status === "finished" && !withheld);
}

/** @param {Outcome} outcome */
function announceRedeal({ headline, items }) {
  toast([headline, ...items].map(({ text }) => text).join(" "));
  callOut("redeal", pgettext("callout", "New deal"));
}

/**
 * @param {Snapshot} snapshot
 * @param {Game} game
 */
function draw(snapshot, game) {
  const { outcome, reveal, seat, status, view } = snapshot;
  const finished = status === "finished";
  const scores = finished ? snapshot.totals : outcome?.scores;
  const isCutShort = snapshot.abandoned || outcome?.headline.code === "voided";
  const isLoss = !outcome || isCutShort || (seat !== null && (scores?.[seat] ?? 0) < 0);
  byId("result").dataset.mood = isLoss ? "lost" : "won";
  setContent(byId("result-headline"), outcome?.headline.text ?? gettext("This table has closed."));
  setContent(byId("result-caption"), caption(snapshot));
  setContent(byId("result-items"), ...(outcome?.items ?? []).map(({ text }) => element("li", {}, text)));
  const piles = Object.entries(reveal?.piles ?? {}).filter(([, cards]) => cards.length);
  setContent(
    byId("result-piles"),
    ...piles.map(([name, cards]) => element("span", { "data-pile": name }, pileName(name), pile(cards, view?.wild))),
    reveal && view && lastPlay(view, game),
  );
  setContent(byId("result-seats"), ...(snapshot.view ? rows(snapshot) : []));
  // While play goes on, open the replay in a new tab, so that the table stays open.
  Object.assign(byId("result-replay"), {
    hidden: !reveal,
    href: snapshot.replay ?? "",
    target: finished ? "" : "_blank",
  });
  byId("result-hands").hidden = !finished || !reveal;
  drawNextHand(snapshot);
  setContent(byId("result-hold-up"), pauseMessage(snapshot));
  byId("result-end").hidden = !finished;
  byId("again").hidden = seat === null || snapshot.abandoned || snapshot.event !== null;
  byId("rematch").hidden = !snapshot.rematch_waiting;
  Object.assign(byId("follow"), { hidden: seat !== null || !snapshot.rematch, href: `/t/${snapshot.rematch}/` });
}

/**
 * The play that ended the hand, if its wild cards stood for other ranks.
 * @param {View} view
 * @param {Game} game
 */
function lastPlay(view, game) {
  const seat = view.counts.indexOf(0);
  const { cards, standsFor } = seat < 0 ? {} : game.front(view, seat);
  if (!cards || !standsFor?.some(Boolean)) return null;
  return element("span", { "data-pile": "last" }, pgettext("pile", "Last play"), pile(cards, view.wild, standsFor));
}

/**
 * The countdown to the next hand, and the button that skips it once everybody has tapped it.
 * @param {Snapshot} snapshot
 */
function drawNextHand({ status, seat, next_deal_at: nextDealAt, next_hand_ready: ready }) {
  const dealAt = status === "playing" ? nextDealAt : null;
  const hasAsked = seat !== null && Boolean(ready?.includes(seat));
  byId("result-next").hidden = !dealAt;
  setContent(byId("result-countdown"), dealAt && countdown(dealAt, "b"));
  Object.assign(byId("next-hand"), { hidden: !dealAt || !ready || seat === null, disabled: hasAsked });
  setContent(byId("next-hand"), hasAsked ? gettext("Waiting for the others…") : pgettext("button", "Next hand"));
}

/** @param {Snapshot} snapshot */
function caption(snapshot) {
  const { status, abandoned, event, outcome, seat, totals } = snapshot;
  if (abandoned) return whyClosed(snapshot);
  if (status !== "finished") {
    const gain = outcome && seat !== null ? outcome.scores[seat] : 0;
    return gain !== 0 && (gain > 0 ? gettext("You win this hand") : gettext("You lose this hand"));
  }
  // A tournament has its own ranking, so its tables do not show final places.
  if (event) return [roundName(event), gettext("Totals at this table")].filter(Boolean).join(" · ");
  return [seat !== null && ownPlace(totals, seat), gettext("Final standings")].filter(Boolean).join(" · ");
}

/** @param {Snapshot} snapshot */
function whyClosed({ closure }) {
  if (closure === "deserted") return gettext("Everyone had gone, so the table was closed.");
  if (closure === "idle") return gettext("Nobody had looked at the room for two hours, so it was closed.");
  if (closure === "cancelled") return gettext("The event was cancelled, so the table was closed.");
  if (closure === "expired") return gettext("The day is over, so the table was closed.");
  return closure === "admin" ? gettext("An admin closed the table.") : gettext("The table was closed early.");
}

/** @param {NonNullable<Snapshot["event"]>} event */
function roundName({ round, rounds }) {
  if (!round) return null;
  return rounds
    ? fill(gettext("Round %(round)s of %(rounds)s"), { round, rounds })
    : fill(gettext("Round %(round)s"), { round });
}

/**
 * @param {number[]} totals
 * @param {number} seat
 */
function ownPlace(totals, seat) {
  if (totals.every((total) => total === totals[seat])) return gettext("A draw");
  const place = placeOf(totals, seat);
  return place === 1 ? gettext("You win") : fill(gettext("Your place: %(place)s"), { place });
}

/**
 * @param {number[]} totals
 * @param {number} seat
 */
function placeOf(totals, seat) {
  return 1 + totals.filter((total) => total > totals[seat]).length;
}

/**
 * The rows of the result: in seat order while play goes on, and by total at the end.
 * @param {Snapshot} snapshot
 * @returns {Content[]}
 */
function rows(snapshot) {
  const { outcome, reveal, totals } = snapshot;
  const finished = snapshot.status === "finished";
  const seats = [...totals.keys()].sort((one, other) => (finished ? totals[other] - totals[one] : 0));
  const heading = element(
    "div.result-row.heading",
    {},
    element("span.gain", {}, outcome && pgettext("result", "This hand")),
    element("span.total", {}, pgettext("result", "Total")),
  );
  const lines = seats.map((seat) => {
    const occupant = occupantOf(snapshot, seat);
    const rank = placeOf(totals, seat);
    const left = reveal?.hands[seat] ?? [];
    const isReady = !finished && snapshot.next_hand_ready?.includes(seat);
    const tag = seat === snapshot.seat ? chip("you", pgettext("seat", "You")) : stateChip(occupant);
    return element(
      "div.result-row",
      { "data-result-seat": seat, "data-own": seat === snapshot.seat },
      finished && element("span.rank", { "data-rank": rank }, `${rank}`),
      portrait(occupant, seat, outcome?.roles[seat]),
      element(
        "span.who",
        {},
        nameOf(occupant),
        tag,
        isReady ? chip("ready", pgettext("seat", "Ready")) : titleChip(occupant),
      ),
      element("span.gain", {}, outcome && score(outcome.scores[seat])),
      element("span.total", {}, score(totals[seat])),
      left.length > 0 && pile(left, snapshot.view?.wild),
    );
  });
  return [heading, ...lines];
}
