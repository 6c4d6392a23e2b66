"""A puzzle, and its line in the library's file."""

from base64 import b32encode
from hashlib import sha256
from typing import Final, Literal, cast, get_args

from msgspec import Struct

from engine.classic.endgame.solver import WrittenEndgame

Theme = Literal["split_bomb", "feed_partner", "hold_lead", "block", "force", "shape", "split", "kicker", "bomb", "pass"]
THEMES: Final[tuple[Theme, ...]] = get_args(Theme)

_ID_LENGTH: Final = 6
_NONE: Final = "-"


class Puzzle(Struct, frozen=True):
    """Seat 0 is to move, and exactly one move wins."""

    id: str
    position: WrittenEndgame
    key: str  # the winning move, by rank, or "pass"
    rating: int
    themes: tuple[Theme, ...]

    def __str__(self) -> str:
        return f"{self.id} {_position_text(self.position)} {self.key} {self.rating} {','.join(self.themes) or _NONE}"

    @classmethod
    def from_line(cls, line: str) -> "Puzzle":
        name, hands, landlord, to_beat, passes, key, rating, themes = line.split()
        position = WrittenEndgame(
            tuple(hands.split("/")), int(landlord), 0, None if to_beat == _NONE else to_beat, int(passes)
        )
        tags = () if themes == _NONE else cast("tuple[Theme, ...]", tuple(themes.split(",")))
        return cls(name, position, key, int(rating), tags)


def id_for(position: WrittenEndgame) -> str:
    """It follows from the position alone, so an id never comes to mean another puzzle."""
    return b32encode(sha256(_position_text(position).encode()).digest()).decode().lower()[:_ID_LENGTH]


def _position_text(position: WrittenEndgame) -> str:
    return f"{'/'.join(position.hands)} {position.landlord} {position.to_beat or _NONE} {position.passes}"
