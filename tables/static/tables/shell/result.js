/** The end of a hand, item by item, and the standings at the end of a table. */

/** @import { LiveTable } from "./live_table.js" */
/** @import { Content, Outcome, Snapshot } from "./types.js" */
import { countdown } from "./clock.js";
import { element, part, show, whenPressed } from "./dom.js";
import { callOut } from "./effects.js";
import { holdUp } from "./notices.js";
import { avatar, chip, nameOf, occupantOf, stateChip } from "./people.js";
import { pile, score } from "./pieces.js";
import { sound } from "./sound.js";
import { toast } from "./toast.js";
import { fill, pileName } from "./words.js";

const LAST_PLAY_MS = 1800;

/** @param {LiveTable} table */
export function mountResult(table) {
  let timer = 0;
  /** @param {"none" | "open" | "aside"} state */
  const setState = (state) => {
    clearTimeout(timer);
    part("result").hidden = state !== "open";
    part("show-result").hidden = state !== "aside";
    // The focus follows the result, unless the player is in the chat or the menu.
    if (state !== "none" && !document.querySelector(".sheet"))
      part(state === "open" ? "result-panel" : "show-result").focus();
  };
  const announce = () => {
    setState("open");
    sound(part("result").dataset.mood ?? "");
  };
  part("hide-result").addEventListener("click", () => setState("aside"));
  part("show-result").addEventListener("click", () => setState("open"));
  whenPressed(part("again"), async () => {
    if (part("again").hasAttribute("form")) return; // after a quick match, it joins the queue
    const next = await table.request("rematch/", {});
    if (next) location.assign(`/t/${next.id}/`);
  });

  table.watch((snapshot, before) => {
    const sameDeal = before?.deal_number === snapshot.deal_number;
    const { outcome, status } = snapshot;
    if (status === "playing" && outcome?.counts === false && !(sameDeal && before?.outcome)) announceRedeal(outcome);
    if (snapshot.seat === null && snapshot.rematch && before && before.rematch !== snapshot.rematch)
      location.assign(`/t/${snapshot.rematch}/`); // spectators go along with the players
    if (!hasResult(snapshot)) return setState("none");
    // A table that closes on a redeal has only its totals to show.
    draw(outcome?.counts ? snapshot : { ...snapshot, outcome: null, reveal: null });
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

/** @param {Snapshot} snapshot */
function draw(snapshot) {
  const { outcome, reveal, seat, status, next_deal_at: nextDealAt } = snapshot;
  const finished = status === "finished";
  const scores = finished ? snapshot.totals : outcome?.scores;
  const isCutShort = snapshot.abandoned || outcome?.headline.code === "voided";
  const sombre = !outcome || isCutShort || (seat !== null && (scores?.[seat] ?? 0) < 0);
  part("result").dataset.mood = sombre ? "lost" : "won";
  show(part("result-headline"), outcome?.headline.text ?? gettext("This table has closed."));
  show(part("result-caption"), caption(snapshot));
  show(part("result-items"), ...(outcome?.items ?? []).map(({ text }) => element("li", {}, text)));
  const piles = Object.entries(reveal?.piles ?? {}).filter(([, cards]) => cards.length);
  show(
    part("result-piles"),
    ...piles.map(([name, cards]) => element("span", { "data-pile": name }, pileName(name), pile(cards))),
  );
  show(part("result-seats"), ...(snapshot.view ? rows(snapshot) : []));
  part("result-replays").hidden = !reveal;
  // While play goes on, the table stays open behind the replay.
  Object.assign(part("result-replay"), { href: snapshot.replay ?? "", target: finished ? "" : "_blank" });
  part("result-hands").hidden = !finished;
  part("result-next").hidden = finished || !nextDealAt;
  show(part("result-countdown"), nextDealAt && countdown(nextDealAt, "b"));
  show(part("result-hold-up"), holdUp(snapshot));
  part("result-end").hidden = !finished;
  part("again").hidden = seat === null || snapshot.abandoned || snapshot.event !== null;
  part("rematch").hidden = !snapshot.rematch_waiting;
  Object.assign(part("follow"), { hidden: seat !== null || !snapshot.rematch, href: `/t/${snapshot.rematch}/` });
}

/** @param {Snapshot} snapshot */
function caption(snapshot) {
  const { status, abandoned, event, outcome, seat, totals } = snapshot;
  if (abandoned) return whyClosed(snapshot);
  if (status !== "finished") {
    const gain = outcome && seat !== null ? outcome.scores[seat] : 0;
    return gain !== 0 && (gain > 0 ? gettext("You win this hand") : gettext("You lose this hand"));
  }
  // An event ranks its players in its own way, so no table's totals are final.
  if (event) return [roundName(event), gettext("Totals at this table")].filter(Boolean).join(" · ");
  return [seat !== null && ownPlace(totals, seat), gettext("Final standings")].filter(Boolean).join(" · ");
}

/** @param {Snapshot} snapshot */
function whyClosed({ closure }) {
  if (closure === "deserted") return gettext("Everyone had gone, so the table was closed.");
  if (closure === "idle") return gettext("Nobody had looked at the room for two hours, so it was closed.");
  if (closure === "cancelled") return gettext("The event was cancelled, so the table was closed.");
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
 * In seat order while play goes on, and by total at the end.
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
    element("span.who"),
    element("span", {}, outcome && pgettext("result", "This hand")),
    element("span", {}, pgettext("result", "Total")),
  );
  const lines = seats.map((seat) => {
    const occupant = occupantOf(snapshot, seat);
    const rank = placeOf(totals, seat);
    const left = reveal?.hands[seat] ?? [];
    const tag = seat === snapshot.seat ? chip("you", pgettext("seat", "You")) : stateChip(occupant);
    return element(
      "div.result-row",
      { "data-result-seat": seat, "data-own": seat === snapshot.seat },
      finished && element("span.rank", { "data-rank": rank }, `${rank}`),
      avatar(occupant, seat, outcome?.roles[seat]),
      element("span.who", {}, element("span.named", {}, nameOf(occupant), tag), left.length > 0 && pile(left)),
      element("span.gain", {}, outcome && score(outcome.scores[seat])),
      element("span.total", {}, score(totals[seat])),
    );
  });
  return [heading, ...lines];
}
