/** The text of each verdict. */

/** @typedef {{ grade: "sound" | "partial" | "failed", headline: string, reason: string }} Wording */

/**
 * @param {import("./verdict.js").Verdict} verdict
 * @returns {Wording}
 */
export function wordingOf(verdict) {
  /** @type {(reason: string) => Wording} */
  const failed = (reason) => ({ grade: "failed", headline: gettext("This deal fails the check"), reason });
  /** @type {(reason: string) => Wording} */
  const partial = (reason) => ({ grade: "partial", headline: gettext("The deal matches its proof"), reason });
  /** @type {Record<typeof verdict, Wording>} */
  const wordings = {
    verified: {
      grade: "sound",
      headline: gettext("Fair deal, checked on this device"),
      reason: gettext("The server sealed its seed first, and your own randomness then went into the shuffle."),
    },
    committed: partial(
      gettext("This browser saw the seed sealed before the deal, but added no randomness of its own to this hand."),
    ),
    too_late: partial(
      gettext("This browser saw the seed sealed before the deal, but its randomness did not arrive in time."),
    ),
    seen_late: partial(
      gettext(
        "The cards were dealt before this browser reached the table, as in the first hand of a quick match or a round. They were not changed after that, but its randomness is not in them.",
      ),
    ),
    fixed: partial(gettext("Every table of a duplicate event gets the same cards, so no player adds randomness.")),
    unseen: partial(
      gettext("This browser has no memory of the hand, so it cannot tell that the seed was sealed before the deal."),
    ),
    unproved: {
      grade: "partial",
      headline: gettext("This hand has no proof"),
      reason: gettext("Its cards were chosen for a lesson, not shuffled."),
    },
    unreadable: failed(gettext("The proof is missing, damaged or of an unknown version.")),
    broken_commitment: failed(gettext("The revealed seed does not match its hash.")),
    wrong_deal: failed(gettext("The seed and the players’ randomness deal other cards than these.")),
    other_commitment: failed(gettext("The hash in the record is not the one that this browser was shown.")),
    randomness_dropped: failed(gettext("The server accepted your randomness, but left it out of the shuffle.")),
    bot_randomness: failed(gettext("Randomness was added for one of the server’s own bots, which never add any.")),
  };
  return wordings[verdict];
}
