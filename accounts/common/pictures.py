"""What a picture for sharing holds. The server chooses and words it, and the browser draws it.

A picture gets forwarded, so it holds only what its link shows to somebody who is not logged in.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from django.utils.translation import gettext as _

from accounts.common.api import one_of, with_description


@dataclass(frozen=True)
class PicturePerson:
    name: Annotated[str, with_description("Empty for a free seat.")]
    avatar: Annotated[str | None, with_description("One of `avatars/`; null for a team or one of the site's bots.")]
    score: Annotated[str, with_description("As it is shown, with its sign.")] = ""
    rank: Annotated[int | None, with_description("On a podium. People who tie share one.")] = None
    role: Annotated[Annotated[str, one_of(["landlord", "farmer"])] | None, with_description("In a result.")] = None


@dataclass(frozen=True)
class PictureFigure:
    label: Annotated[str, with_description("What is counted.")]
    value: Annotated[str, with_description("As it is shown.")]


@dataclass(frozen=True)
class PictureCards:
    label: Annotated[str, with_description("Whose cards they are.")]
    cards: Annotated[Sequence[str], with_description("Each is a card, or only a rank.")]


@dataclass(frozen=True)
class Picture:
    kind: Annotated[
        Literal["invitation", "result", "daily", "puzzle", "podium"], with_description("It decides the layout.")
    ]
    path: Annotated[str, with_description("Of the page that the QR code opens.")]
    title: Annotated[str, with_description("The heading.")]
    subtitle: Annotated[str, with_description("The line below it.")]
    prompt: Annotated[str, with_description("Why to scan the QR code.")]
    people: Annotated[Sequence[PicturePerson], with_description("In the order to show.")] = ()
    figures: Annotated[Sequence[PictureFigure], with_description("The first is the main one.")] = ()
    hands: Annotated[Sequence[PictureCards], with_description("A puzzle's cards.")] = ()
    marks: Annotated[Sequence[Literal["above", "level", "below"]], with_description("Against par, by deal.")] = ()
    note: Annotated[str, with_description("Small print.")] = ""


def for_members_only(path: str) -> Picture:
    """The picture of a page inside a club. It does not even name the club, as the page does not to a stranger."""
    return Picture(
        "invitation",
        path,
        title=_("For our club’s members"),
        subtitle=_("Log in to see it"),
        prompt=_("Scan to open it"),
        note=_("Names and scores stay inside the club."),
    )
