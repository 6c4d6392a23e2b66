"""`legal` against the referee, which is asked about every action that a hand could send."""

from contextlib import suppress
from itertools import combinations, combinations_with_replacement
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from engine.cards import pack_of, rank_of
from engine.catalog import GAMES
from engine.chuxiong.rules import PACK
from engine.chuxiong.tricks import opened, read_lead
from engine.classic import wild
from engine.classic.ranks import NAMES
from engine.errors import IllegalAction
from engine.game import MOST_LEGAL
from engine.record import decode_action, encode
from tests.engine.playouts import SETUPS, Setup, play_out, states_of

CLASSIC, CHUXIONG = GAMES["classic"], GAMES["chuxiong"]
VALUES = [True, False, *range(5), *range(30, 180, 10), "spring", "none", *"shcd"]
KINDS = ["pass", "call", "rob", "bid", "double", "raise", "show", "trump", "kitty", "spring"]


def choice_of(game, view, action):
    """What tells two actions apart. A wild card with no `as` stands for itself."""
    sent = encode(action)
    cards = sorted(card if game.suits_matter else rank_of(card) for card in sent.get("cards", ()))
    meant = sent.get("as") or [card for card in cards if card == getattr(view, "wild", None)]
    return sent["type"], sent.get("value"), tuple(cards), tuple(sorted(meant))


def sendable(game, view):
    yield from ({"type": kind, "value": value} for kind in KINDS for value in VALUES)
    sizes = {"swap": [3], "bury": [getattr(view, "kitty_size", 0)], "play": range(1, len(view.hand) + 1)}
    name = str if game.suits_matter else rank_of
    for size in sizes.get(view.phase, ()):
        for cards in {tuple(map(name, cards)): cards for cards in combinations(view.hand, size)}.values():
            yield {"type": view.phase, "cards": cards}
            if wilds := sum(rank_of(card) == getattr(view, "wild", None) for card in cards):
                for meant in combinations_with_replacement(wild.RANKS, wilds):
                    yield {"type": "play", "cards": cards, "as": meant}


def assert_exact(game, view):
    accepted = set()
    for sent in sendable(game, view):
        with suppress(IllegalAction):
            game.preview(view, action := decode_action(game, sent))
            accepted.add(choice_of(game, view, action))
    listed = [choice_of(game, view, action) for action in game.legal(view)]
    assert len(set(listed)) == len(listed)
    assert set(listed) == accepted


def any_hint(game):
    return lambda view, random: random.choice(game.hints(view))


def first_lead(setup):
    hands = (play_out(setup.game, setup.rules, seed, any_hint(setup.game)) for seed in range(9))
    state = next(state for hand in hands for state in states_of(hand) if state.phase == "play")
    return setup.game.view(state, setup.game.turn(state)[0])


@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_it_lists_what_the_referee_accepts_and_nothing_out_of_turn(setup):
    game, random = setup.game, Random(0)
    for state in states_of(play_out(game, setup.rules, 1, any_hint(game))):
        for seat in (None, *setup.seats):
            view = game.view(state, seat)
            actions, _complete = game.list_legal(view)
            assert bool(actions) == (seat in view.turn)
            for action in random.sample(actions, min(len(actions), 10)):
                game.apply(state, seat, decode_action(game, encode(action)))
            if actions and (view.phase != "play" or len(view.hand) <= 7):
                assert_exact(game, view)


@pytest.mark.parametrize(
    ("ranks", "wild_rank", "rocket_kickers"),
    [
        ("33344455XD", None, True),
        ("333344556XD", None, False),
        ("33344456X9", "9", True),
        ("3334456XD4", "6", False),
        ("5556699X", "9", True),
        ("7788TTAA", "A", True),
        ("333222", "2", True),
        ("59999", "9", True),
    ],
)
def test_kickers_and_wild_cards_are_listed_in_every_way(ranks, wild_rank, rocket_kickers):
    pack = pack_of(NAMES[:-2])
    cards = [card for rank in set(ranks) for card in [c for c in pack if rank_of(c) == rank][: ranks.count(rank)]]
    view = first_lead(Setup("classic", "wild", "full"))
    hand = wild.arranged(cards, wild_rank and NAMES.index(wild_rank))
    rules = replace(view.rules, rocket_kickers=rocket_kickers)
    assert_exact(CLASSIC, replace(view, hand=hand, wild=wild_rank, rules=rules))


def test_answers_to_throws_tractors_and_dragons_are_exact():
    setup, random = Setup("chuxiong", "standard", 3), Random(0)
    view, kinds = first_lead(setup), set()
    order, aces = view.order, tuple(card for card in PACK if rank_of(card) == "A")
    for trial in range(60):
        pairs = [(card, card) for card in random.sample(order.of_suit(sorted(set(PACK)), "trumps"), 3)]
        led = aces if trial % 20 == 0 else sum(pairs[: random.randint(1, 3)], ())
        rest = [card for card in PACK if card not in led and (trial % 3 or order.suit[card] == "trumps")]
        hand = random.sample(rest, 9) if trial else [*(card for card in PACK if rank_of(card) == "K"), "X"]
        trick = opened(0, read_lead(led, order), order)
        kinds.add(trick.lead.kind)
        assert_exact(CHUXIONG, replace(view, hand=order.arranged(hand), trick=trick))
    assert kinds == {"pair", "tractor", "throw", "dragon"}
    assert_exact(CHUXIONG, replace(view, hand=order.arranged((*aces, "X"))))


def test_a_list_that_is_cut_keeps_the_bombs():
    cards = [rank + suit for rank in "3459" for suit in "shcd"] + ["6s", "7s", "X", "D"]
    view = replace(first_lead(Setup("classic", "wild", "full")), hand=wild.arranged(cards, NAMES.index("9")), wild="9")
    actions, complete = CLASSIC.list_legal(view)
    assert (len(actions), complete) == (MOST_LEGAL, False)
    assert {("D", "X"), ("9s", "9h", "9c", "9d"), ("3s", "3h", "3c", "3d")} <= {action.cards for action in actions}


@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_the_history_gives_back_all_that_the_screen_leaves_out_and_a_spectator_may_see_it(setup):
    game = setup.game
    state = play_out(game, setup.rules, 1, any_hint(game)).state
    seen = game.view(state, None)
    shown = msgspec.structs.asdict(game.for_screen(seen, setup.options))
    left_out = [whole for name, value in shown.items() if (whole := getattr(seen, name)) and whole != value]
    assert left_out == list(game.history(state).values())
