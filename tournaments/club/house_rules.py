"""A club's own defaults for each game, kept in `Club.house_rules` with every option spelled out."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from accounts.clubs import access
from accounts.clubs.models import Club
from accounts.clubs.services.locking import locked
from accounts.models import User
from engine.decoding import decode_options, decode_rules, encode
from engine.game import AnyGame, Preset
from tables.services.refusals import in_words

Values = Mapping[str, object]


def of(club: Club | None, game: AnyGame) -> dict[str, Any]:
    """`rules` and `options` in full. They are the game's own until the club changes them."""
    return _complete(game, **(club.house_rules.get(game.name, {}) if club else {}))


def change(club: Club, by: User, game: AnyGame, *, rules: Values, options: Values) -> None:
    """What is not named goes back to the game's default. Tables and tournaments that exist keep their rules."""
    with locked(club) as current:
        access.require_staff(club, by)
        club.house_rules = {**current.house_rules, game.name: _complete(game, rules, options)}
        club.save(update_fields=["house_rules"])


def for_tables(club: Club, game: AnyGame) -> AnyGame:
    """The game as a rules form should offer it: house rules, where there are any, take the place of its presets."""
    return with_defaults(game, **of(club, game)) if game.name in club.house_rules else game


def for_tournaments(club: Club | None, game: AnyGame) -> AnyGame:
    """Likewise, with the game's defaults for tournaments wherever the club has changed nothing."""
    plain, house = of(None, game), of(club, game)
    changed = {name: value for name, value in house["rules"].items() if value != plain["rules"][name]}
    return with_defaults(game, {**game.tournament_rules, **changed}, house["options"])


def with_defaults(game: AnyGame, rules: Values, options: Values) -> AnyGame:
    return replace(game, presets={"house": Preset(rules, options)})


def _complete(game: AnyGame, rules: Values | None = None, options: Values | None = None) -> dict[str, Any]:
    with in_words():
        _game, decoded = decode_rules({**(rules or {}), "game": game.name})
        return {"rules": encode(decoded), "options": encode(decode_options(game, dict(options or {})))}
