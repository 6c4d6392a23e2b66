/** The panel on a replay page that checks the deal. It shows a verdict, and the details on request. */

/** @import { HandRecord, Proof, Sighting } from "./types.js" */
import { element, setContent } from "../shell/dom.js";
import { fill } from "../shell/words.js";
import { toHex } from "./bytes.js";
import { shuffleKey } from "./shuffle.js";
import { recall } from "./sightings.js";
import { isReadable, judge } from "./verdict.js";
import { wordingOf } from "./words.js";

/**
 * The page must load proof.css and the JavaScript catalog.
 * @param {Element} parent
 * @param {{ table: string, dealNumber: number, record: HandRecord }} hand `table` is the table's id.
 */
export function mountProof(parent, { table, dealNumber, record }) {
  const seen = recall(table, Number(dealNumber));
  const verdict = judge(record, seen);
  const { grade, headline, reason } = wordingOf(verdict);
  const { proof } = record;
  setContent(
    parent,
    element(
      "div.proof",
      { "data-verdict": verdict, "data-grade": grade },
      element("p.proof-headline", { role: "status" }, headline),
      element("p.proof-reason", {}, reason),
      proof && isReadable(proof, record.deal.hands.length) && details(proof, record, seen),
    ),
  );
}

/**
 * @param {Proof} proof
 * @param {HandRecord} record
 * @param {Sighting | null} seen
 */
function details(proof, record, seen) {
  const seats = proof.randomness.flatMap((added, seat) =>
    figure(seatLabel(seat, record.players?.[seat]?.name), added, seen?.randomness),
  );
  const ownIsMissing = seen?.randomness && !proof.randomness.includes(seen.randomness);
  return element(
    "details",
    {},
    element("summary", {}, gettext("How it was checked")),
    element(
      "p.proof-method",
      {},
      gettext(
        "Before a deal, the server publishes the hash of a secret seed, and each player’s device answers with a random number. The shuffle comes from all of these. This page has just done it again, by itself.",
      ),
    ),
    element(
      "dl",
      {},
      ...figure(gettext("Published hash (SHA-256)"), proof.commitment, seen?.commitment),
      ...(seen && seen.commitment !== proof.commitment ? figure(gettext("Hash seen here"), seen.commitment) : []),
      ...figure(gettext("The server’s seed"), proof.seed),
      ...seats,
      ...(ownIsMissing ? figure(gettext("Randomness sent from here"), seen.randomness ?? null) : []),
      ...figure(gettext("Key of the shuffle"), toHex(shuffleKey(proof))),
    ),
    element(
      "p.proof-method",
      {},
      gettext(
        "It does not prove that nobody looked at the cards: whoever runs the site can read its database. Nor can it tell that another player is not in league with them.",
      ),
    ),
  );
}

/**
 * @param {number} seat As the record and the shuffle count it.
 * @param {string} [name]
 */
function seatLabel(seat, name) {
  const message = name ? gettext("Randomness from %(name)s") : gettext("Randomness from seat %(seat)s");
  return fill(message, { seat, name: name ?? "" });
}

/**
 * @param {string} label
 * @param {string | null} value
 * @param {string} [remembered]
 */
function figure(label, value, remembered) {
  const matches = value === remembered && element("span.proof-match", {}, gettext("as this browser remembers"));
  return [
    element("dt", {}, label, matches),
    element("dd", {}, value ? element("code", {}, value) : pgettext("randomness", "None")),
  ];
}
