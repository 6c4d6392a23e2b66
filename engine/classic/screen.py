"""The view that a client is sent: a shorter history, plus extra fields so that the client needs no rules."""

from typing import Final

from msgspec.structs import replace

from engine.cards import Cards
from engine.classic import play
from engine.classic.dealing import pack_for
from engine.classic.ranks import NAMES, pick, ranks_of, tally_of
from engine.classic.rules import SEATS, ClassicOptions
from engine.classic.shapes import bodies, legal_plays
from engine.classic.state import Move
from engine.classic.view import ClassicView

# A joker's rank is also its card's name. We spell the jokers out, so that no key looks like a leaked card.
_COUNTER_KEYS: Final = (*NAMES[:-2], "small_joker", "big_joker")


def for_screen(view: ClassicView, options: ClassicOptions) -> ClassicView:
    playable, groups = _playable_and_groups(view)
    return replace(
        view,
        moves=(),
        last_moves=_last_moves(view),
        playable=playable,
        groups=groups,
        counter=_counter(view) if options.counter else None,
    )


def _last_moves(view: ClassicView) -> tuple[Move | None, ...]:
    latest = {move.seat: move for move in play.current_round(view.moves)}
    return tuple(None if seat in view.turn else latest.get(seat) for seat in range(SEATS))


def _playable_and_groups(view: ClassicView) -> tuple[Cards, tuple[Cards, ...]]:
    if not view.is_my_turn or view.phase not in ("swap", "play"):
        return (), ()
    if view.phase == "swap":
        return view.hand, ()
    hand, to_beat = tally_of(view.hand), view.combo_to_beat
    if to_beat is None:
        combos, playable = list(bodies(hand, None)), view.hand
    else:
        combos = list(legal_plays(hand, to_beat, rocket_kickers=view.rules.rocket_kickers))
        used = {rank for combo in combos for rank in combo.ranks}
        playable = tuple(card for card, rank in zip(view.hand, ranks_of(view.hand), strict=True) if rank in used)
    groups = dict.fromkeys(combo.body for combo in combos)
    return playable, tuple(pick(view.hand, body) for body in groups if len(body) > 1)


def _counter(view: ClassicView) -> dict[str, int]:
    unseen = view.unseen
    in_pack = sorted(set(ranks_of(pack_for(view.rules))), reverse=True)
    return {_COUNTER_KEYS[rank]: unseen[rank] for rank in in_pack}
