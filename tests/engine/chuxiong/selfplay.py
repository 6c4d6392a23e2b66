"""Whole hands, from fair or stacked packs, between bots and players who move at random."""

from itertools import pairwise
from random import Random

from engine.chuxiong import CHUXIONG
from engine.chuxiong.actions import Bid, Bury, NameTrump, Pass, Play, PlayOn, TakeKitty
from engine.chuxiong.auction import open_bids
from engine.chuxiong.rules import PACK, RANKS, ChuxiongRules
from engine.chuxiong.units import TRUMP_CHOICES, dragons_in, order_for
from engine.deal import Deal
from engine.errors import IllegalAction

bot = CHUXIONG.bots["normal"]


def fair_start(players, number):
    rules = ChuxiongRules(players=players)
    return CHUXIONG.start(rules, CHUXIONG.deal(rules, f"{players}:{number}".encode(), number % players))


def stacked_start(players, number):
    """A pack shuffled in clumps: whole ranks for dragons, or runs of pairs for tractors."""
    rng = Random(number)
    if number % 2:
        clumps = [[card for card in PACK if card[0] == rank] for rank in (*RANKS, "X", "D")]
    else:
        ordered = order_for(rng.choice(TRUMP_CHOICES)).arranged(PACK)
        cuts = [0, *sorted(rng.sample(range(2, len(PACK), 2), 8)), len(PACK)]
        clumps = [ordered[start:end] for start, end in pairwise(cuts)]
    rng.shuffle(clumps)
    pack = tuple(card for clump in clumps for card in clump)
    rules = ChuxiongRules(players=players)
    size = rules.hand_size
    hands = tuple(pack[seat * size : (seat + 1) * size] for seat in range(players))
    return CHUXIONG.start(rules, Deal(hands, pack[players * size :], number % players))


def at_random(view, rng):
    """Any legal action, reckless throws included."""
    match view.phase:
        case "bid":
            return rng.choice([Pass(), Pass(), Bid(rng.choice(open_bids(view.rules, view.calls)))])
        case "trump":
            return NameTrump(rng.choice(TRUMP_CHOICES))
        case "kitty":
            return TakeKitty(rng.random() < 0.5)
        case "bury":
            return Bury(tuple(rng.sample(view.hand, view.kitty_size)))
        case "spring":
            return PlayOn(rng.random() < 0.5)
    if view.trick:
        return _any_answer(view, rng)
    if dragons := dragons_in(view.hand):
        return Play(rng.choice(dragons))
    suit = view.order.of_suit(view.hand, view.order.suit[rng.choice(view.hand)])
    return Play(tuple(rng.sample(suit, rng.choice([1, rng.randint(1, len(suit))]))))


def _any_answer(view, rng):
    """A legal answer, wandered away from by every exchange of a card that keeps it legal."""
    answer = list(rng.choice(CHUXIONG.hints(view)).cards)
    for _ in range(3 * len(answer)):
        changed = [*answer]
        changed[rng.randrange(len(answer))] = rng.choice(view.hand)
        try:
            CHUXIONG.preview(view, Play(tuple(changed)))
        except IllegalAction:
            continue
        answer = changed
    return Play(tuple(answer))


def steps(state, player, seed=0):
    """(before, action, after) from this state to the end of the hand."""
    rng = Random(seed)
    while state.phase != "over":
        action = player(CHUXIONG.view(state, state.actor), rng)
        yield state, action, (state := CHUXIONG.apply(state, state.actor, action))


def states(state, player, seed=0):
    """Every state from this one to the end of the hand."""
    yield state
    yield from (after for _, _, after in steps(state, player, seed))


def finished(state, player, seed=0):
    *_, last = states(state, player, seed)
    return last


def score_among_random_players(players, number):
    """The bot's score in seat 0. The seats are landlord in turn and nobody declares spring, so only the play counts."""

    def player(view, rng):
        if view.phase in ("bid", "spring"):
            return CHUXIONG.default_action(view)
        return bot(view, rng) if view.seat == 0 else at_random(view, rng)

    return CHUXIONG.outcome(finished(fair_start(players, number), player, number)).scores[0]
