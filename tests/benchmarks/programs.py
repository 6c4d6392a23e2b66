"""What programs cost the server: python -m tests.benchmarks.programs

It times the views of one move's three snapshots with and without the history, and the slowest `legal/`.
"""

import time
from random import Random

import msgspec
from msgspec.structs import replace

from engine.catalog import GAMES
from engine.classic import wild
from engine.classic.ranks import NAMES
from tests.engine.playouts import Setup, play_out, states_of


def states(setup, hands=40):
    played = (play_out(setup.game, setup.rules, seed, setup.game.bots["normal"]) for seed in range(hands))
    return [state for hand in played for state in states_of(hand)]


def timed(function, *arguments, **options):
    began = time.process_time()
    result = function(*arguments, **options)
    return 1000 * (time.process_time() - began), result


def encode_views(setup, all_states, *, with_history):
    """As `tables.snapshot.Snapshots` does. Returns the bytes of all of them."""
    game, options, size = setup.game, setup.options, 0
    for state in all_states:
        fields = game.history(state) if with_history else {}
        history = {name: msgspec.Raw(msgspec.json.encode(value)) for name, value in fields.items()}
        for seat in range(3):
            view = game.for_screen(game.view(state, seat), options)
            size += len(msgspec.json.encode(replace(view, **history) if history else view))
    return size


def wildest(view, random):
    """The same turn with all four wild cards, and the other cards from only a few ranks."""
    ranks = NAMES[: random.randint(4, 11)]
    cards = random.sample([rank + suit for rank in ranks for suit in "shcd"], 16) + [f"2{suit}" for suit in "shcd"]
    return replace(view, hand=wild.arranged(cards, NAMES.index("2")), wild="2")


if __name__ == "__main__":
    for setup in (Setup("classic", "standard", "full"), Setup("chuxiong", "standard", 3)):
        moves = states(setup)
        for with_history in (False, True):
            ms, size = min(timed(encode_views, setup, moves, with_history=with_history) for _run in range(5))
            print(f"{setup.name}, history {with_history}: {ms / len(moves):.3f} ms a move, {size // len(moves) // 3} B")
    for setup in (Setup("classic", "wild", "full"), Setup("chuxiong", "standard", 3)):
        game = GAMES[setup.name]
        views = [game.view(state, game.turn(state)[0]) for state in states(setup, 20) if game.turn(state)]
        if setup.preset == "wild":
            views += [wildest(view, Random(seed)) for seed, view in enumerate(views[::8]) if view.phase == "play"]
        times = sorted(timed(game.list_legal, view)[0] for view in views)
        print(f"{setup}, legal: median {times[len(times) // 2]:.2f} ms, worst {times[-1]:.0f} ms of {len(times)}")
