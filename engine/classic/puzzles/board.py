"""An endgame laid out with real cards, so that it can be shown and played like a hand."""

from msgspec import Struct
from msgspec.structs import replace

from engine.cards import Cards, without
from engine.classic import hints, play, screen, shapes, view
from engine.classic.actions import Pass, Play
from engine.classic.dealing import ClassicDeal, pack_for
from engine.classic.endgame.plays import PASS, Packed, PackedPlay, PlayRules, pack, text, unpack
from engine.classic.endgame.solver import Endgame, WrittenEndgame
from engine.classic.ranks import high_to_low, pick, ranks_of
from engine.classic.rules import SEATS, ClassicOptions, ClassicRules
from engine.classic.state import Move, State, with_seat
from engine.errors import IllegalAction
from engine.shuffle import shuffled

_PACK = tuple(shuffled(pack_for(ClassicRules()), b"suits"))


class Frame(Struct, frozen=True, kw_only=True):
    """A board as a screen shows it, with all that a client needs to know no rules."""

    turn: int | None  # None once a hand is empty
    hands: tuple[Cards, ...]
    last_moves: tuple[Move | None, ...]  # by seat: its latest move in this round
    to_beat: Move | None
    playable: Cards  # the cards that are part of some legal play, on the player's turn
    groups: tuple[Cards, ...]  # likewise, the bodies of those plays


class Board(Struct, frozen=True):
    endgame: Endgame
    rules: PlayRules
    player: int  # the seat that was to move at the start
    hands: tuple[Cards, ...]
    round: tuple[Move, ...]  # from the latest lead on, or from the play to beat at the start
    moves: tuple[Move, ...] = ()  # since the start

    @classmethod
    def of(cls, endgame: Endgame, rules: PlayRules) -> "Board":
        """The same endgame always gets the same suits."""
        stock, piles = _PACK, []
        for cards in (*endgame.hands, endgame.to_beat.cards):
            piles.append(high_to_low(pick(stock, unpack(cards))))
            stock = without(stock, piles[-1])
        *hands, to_beat = piles
        given: list[Move] = []
        if combo := endgame.to_beat.combo:
            owner, *passers = ((endgame.turn - back) % len(hands) for back in range(endgame.passes + 1, 0, -1))
            given = [play.move_of(owner, to_beat, combo, None), *map(Move, passers)]
        return cls(endgame, rules, endgame.turn, tuple(hands), tuple(given))

    @property
    def standing(self) -> Move | None:
        """The play to beat."""
        plays = [move for move in self.round if move.cards]
        return plays[-1] if self.endgame.to_beat.cards else None

    def are_partners(self, seat: int, other: int) -> bool:
        return (seat == self.endgame.landlord) == (other == self.endgame.landlord)

    def after(self, cards: Cards) -> "Board":
        """The seat to move plays these cards, or with none it passes. Raises `IllegalAction`."""
        endgame, seat = self.endgame, self.endgame.turn
        if endgame.is_over:
            raise IllegalAction("hand_over")
        if cards:
            play.check(self._table_rules, self.hands[seat], endgame.to_beat.combo, Play(cards), None)
        else:
            play.check_pass(self.standing)
        combo = shapes.read(cards)
        move = play.move_of(seat, cards, combo, None) if combo else Move(seat)
        return replace(
            self,
            endgame=endgame.after(PackedPlay.of(combo, pack(ranks_of(cards))) if combo else PASS),
            hands=with_seat(self.hands, seat, without(self.hands[seat], cards)),
            round=(*self.round, move) if self.standing else (move,),
            moves=(*self.moves, move),
        )

    def cards_for(self, cards: Packed) -> Cards:
        """Cards of these ranks, from the hand of the seat to move."""
        return pick(self.hands[self.endgame.turn], unpack(cards)[::-1])

    def frame(self) -> Frame:
        turn = None if self.endgame.is_over else self.endgame.turn
        latest = {move.seat: move for move in self.round if move.seat != turn}
        shown = screen.for_screen(self._view(), ClassicOptions()) if turn == self.player else None
        return Frame(
            turn=turn,
            hands=self.hands,
            last_moves=tuple(map(latest.get, range(len(self.hands)))),
            to_beat=self.standing,
            playable=shown.playable if shown else (),
            groups=shown.groups if shown else (),
        )

    def _view(self) -> view.ClassicView:
        """What the seat to move would see at a table. With two hands, the third seat is empty."""
        turn, hands = self.endgame.turn, (*self.hands, ())[:SEATS]
        state = State(
            rules=self._table_rules,
            deal=ClassicDeal(hands, (), turn),
            phase="play",
            turn=(turn,),
            hands=hands,
            landlord=self.endgame.landlord,
            moves=(self.standing,) if self.standing else (),
        )
        return view.view(state, turn)

    def obvious_move(self) -> PackedPlay:
        """The first hint that a table would give."""
        action = hints.hints(self._view())[0]
        assert isinstance(action, Play | Pass)
        return self.rules.packed(action)

    def written(self) -> WrittenEndgame:
        endgame = self.endgame
        hands, to_beat = tuple(map(text, endgame.hands)), text(endgame.to_beat.cards) or None
        return WrittenEndgame(hands, endgame.landlord, endgame.turn, to_beat, endgame.passes, self.rules.rocket_kickers)

    @property
    def _table_rules(self) -> ClassicRules:
        return ClassicRules(rocket_kickers=self.rules.rocket_kickers)
