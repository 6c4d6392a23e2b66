/** The line above the buttons: what is asked of the player, or what the table is waiting for. */

/** @import { Content } from "../../shell/types.js" */
/** @import { ChuxiongView, Trick } from "./types.js" */
import { element } from "../../shell/dom.js";
import { pile } from "../../shell/pieces.js";
import { fill, suitName } from "../../shell/words.js";

/**
 * @param {ChuxiongView} view
 * @returns {Content[]}
 */
export function prompt(view) {
  const failed = view.phase === "play" && view.trick?.failed_throw;
  if (failed) return [failedThrow(failed)];
  return [view.turn.some((seat) => seat === view.seat) ? request(view) : waiting(view)];
}

/** @param {NonNullable<Trick["failed_throw"]>} failed */
function failedThrow({ attempt, fine, forced }) {
  return element(
    "span.failed-throw",
    {},
    element("span", {}, pgettext("failed throw", "Threw"), pile(attempt)),
    element("b", {}, fill(pgettext("failed throw", "Fined %(fine)s"), { fine })),
    element("span", {}, pgettext("failed throw", "Led instead"), pile(forced)),
  );
}

/** @param {ChuxiongView} view */
function request({ phase, trick, rules, must_select: count }) {
  switch (phase) {
    case "bid":
      return null;
    case "trump":
      return gettext("You are the landlord. Name trump");
    case "kitty":
      return fill(gettext("Leave the kitty, and you win or lose ×%(factor)s"), { factor: rules.payouts.blind });
    case "bury":
      return fill(gettext("Choose %(count)s cards to bury"), { count: count ?? 0 });
    case "spring":
      return gettext("You have made the bid. Play on for every trick?");
    default:
      return trick ? following(trick) : gettext("Your lead");
  }
}

/** @param {Trick} trick */
function following({ lead: { suit, size: count } }) {
  const wording = ngettext("%(suit)s led: play %(count)s card", "%(suit)s led: play %(count)s cards", count);
  return fill(wording, { suit: suitName(suit) ?? pgettext("led suit", "Trumps"), count });
}

/** @param {ChuxiongView} view */
function waiting({ phase }) {
  return {
    trump: gettext("The landlord is naming trump…"),
    kitty: gettext("The landlord may take or leave the kitty…"),
    bury: gettext("The landlord is burying…"),
    spring: gettext("The landlord may play on for spring…"),
  }[phase];
}
