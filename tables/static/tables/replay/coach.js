/** The Review button. It requests the coach's review, polls until it is ready, and shows it. */

/** @import { Playback } from "./playback.js" */
/** @import { Decision, Review } from "./types.js" */
import { byId, setContent } from "../shell/dom.js";
import { closeSheet, openSheet } from "../shell/sheet.js";
import { toast } from "../shell/toast.js";
import { chart } from "./chart.js";
import { agrees, comparison, findings } from "./findings.js";

const POLL_MS = 1000;

export class Coach {
  /**
   * @param {Playback} playback
   * @param {Review} review The review as it was when the page was rendered.
   */
  constructor(playback, review) {
    this.playback = playback;
    this.review = review;
    this.button = byId("review");
  }

  mount() {
    this.button.addEventListener("click", () => (this.review.status === "done" ? this.explain() : this.ask("POST")));
    this.playback.watch(() => this.annotate());
    this.accept(this.review);
  }

  /** @param {"GET" | "POST"} method */
  async ask(method) {
    const { table, deal_number: dealNumber } = this.playback.replay;
    const headers = { "X-CSRFToken": byId("table").dataset.csrf ?? "" };
    this.setBusy(true);
    try {
      const response = await fetch(`/api/v1/tables/${table}/hands/${dealNumber}/review/`, { method, headers });
      const answer = await response.json();
      if (response.ok) return this.onAnswer(answer);
      toast(answer.message);
    } catch {
      toast(gettext("The server did not answer. Please try again."));
    }
    this.setBusy(false);
  }

  /** @param {Review} review */
  onAnswer(review) {
    this.accept(review);
    if (review.status === "failed") toast(gettext("The coach could not review this hand. Please try again later."));
    if (review.status === "done") this.explain();
  }

  /** @param {Review} review */
  accept(review) {
    this.review = review;
    this.setBusy(review.status === "queued");
    if (review.status === "queued") setTimeout(() => this.ask("GET"), POLL_MS);
    if (review.decisions.length) setContent(byId("trend"), chart(this.playback.replay, review));
    this.annotate();
  }

  /** @param {boolean} busy */
  setBusy(busy) {
    this.button.toggleAttribute("disabled", busy);
    setContent(this.button, busy ? pgettext("replay", "Thinking…") : pgettext("replay", "Review"));
  }

  explain() {
    const { playback, review } = this;
    /** @param {number} frame */
    const visit = (frame) => {
      closeSheet();
      if (playback.replay.seat === review.seat) playback.goTo(frame);
      else location.replace(playback.address(review.seat, frame));
    };
    const offer = /** @type {HTMLElement | undefined} */ (document.getElementById("missed-win")?.cloneNode(true));
    for (const attribute of ["id", "hidden"]) offer?.removeAttribute(attribute);
    openSheet(gettext("The coach’s review"), offer, ...findings(playback.replay, review, visit));
  }

  /** If the player made a decision in this frame, shows their move and the expert's under the narration. */
  annotate() {
    const { replay, index } = this.playback;
    const decisions = replay.seat === this.review.seat ? this.review.decisions : [];
    const decision = decisions.find(({ frame }) => frame === index);
    byId("advice").hidden = !decisions.length; // it keeps its space between decisions, so that the layout does not jump
    byId("play").toggleAttribute("data-reviewed", decisions.length > 0);
    byId("advice").toggleAttribute("data-costly", Boolean(decision?.costly));
    setContent(byId("advice"), ...(decision ? comparison(decision) : []));
    raise(decision ? advisedCards(decision) : []);
  }
}

/** @param {Decision} decision */
function advisedCards(decision) {
  return (agrees(decision) ? decision.played : decision.best).action.cards ?? [];
}

/** @param {string[]} cards Of the near hand. */
function raise(cards) {
  const wanted = [...cards];
  for (const face of byId("near-hand").querySelectorAll(".card")) {
    const index = wanted.indexOf(`${face.getAttribute("data-rank")}${face.getAttribute("data-suit") ?? ""}`);
    if (index >= 0) wanted.splice(index, 1);
    face.toggleAttribute("data-advised", index >= 0);
  }
}
