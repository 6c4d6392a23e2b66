"""The names of games, presets, options and bots. An option is named by its path: `mode`, `payouts.made`."""

from collections.abc import Iterator, Mapping
from typing import Final

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext, pgettext_lazy

from engine.catalog import game_named
from engine.game import AnyGame
from engine.record import decode_options, decode_rules, encode
from tables.wording.cards import Texts, look_up, spell_out

TITLES: Final[Texts] = {
    "classic": _("Classic Dou Dizhu"),
    "chuxiong": _("Chuxiong Dou Dizhu"),
}

PRESET_LABELS: Final[Texts] = {
    "standard": pgettext_lazy("preset", "Standard"),
    "room": pgettext_lazy("preset", "Room"),
    "happy": pgettext_lazy("preset", "Happy"),
    "wild": pgettext_lazy("preset", "Wild cards"),
    "contest": pgettext_lazy("preset", "Contest"),
    "house": pgettext_lazy("preset", "House rules"),
    "current": pgettext_lazy("preset", "Current"),
}

_PRESET_HELP: Final[Texts] = {
    "standard": _("The first bid rotates, and the cards are dealt again if nobody bids."),
    "room": _("The winner bids first; with doubling, showdowns and the card counter, and both jokers must bid."),
    "happy": _("Call or rob to be landlord. Outside tournaments, with raises and the open hand."),
    "wild": _("Like Happy, but each hand draws one rank whose four cards are wild."),
    "contest": _("As the sport is played: bid 1, 2 or 3, then the farmers may double in secret."),
    "house": _("The rules that the club has chosen."),
    "current": _("The rules as they are saved now. Choose another preset to start from that one."),
}

# A few words about each mode, for the front page. The key is `Mode.key`.
_MODE_SUMMARIES: Final[Texts] = {
    "classic.happy": pgettext_lazy("mode", "Rob, raise, open hand"),
    "classic.wild": pgettext_lazy("mode", "Four cards are wild"),
    "classic.contest": pgettext_lazy("mode", "The sport’s rules"),
    "classic.full": pgettext_lazy("mode", "Bid 1, 2 or 3"),
    "classic.speed": pgettext_lazy("mode", "Only 13 cards each"),
    "classic.swap": pgettext_lazy("mode", "Pass three cards on"),
    "chuxiong.3": pgettext_lazy("mode", "Tricks, one against two"),
    "chuxiong.4": pgettext_lazy("mode", "Tricks, one against three"),
    "chuxiong.5": pgettext_lazy("mode", "Tricks, one against four"),
}

LABELS: Final[Texts] = {
    "stake": pgettext_lazy("option", "Stake"),
    "mode": pgettext_lazy("option", "Mode"),
    "bidding": pgettext_lazy("option", "Bidding"),
    "raises": pgettext_lazy("option", "Secret raises"),
    "open_hand": pgettext_lazy("option", "Open hand"),
    "wild": pgettext_lazy("option", "Wild cards"),
    "all_pass": pgettext_lazy("option", "If nobody bids"),
    "doubling": pgettext_lazy("option", "Doubling after a bid of 3"),
    "jokers_must_bid": pgettext_lazy("option", "Both jokers must bid"),
    "rocket_kickers": pgettext_lazy("option", "Both jokers as kickers"),
    "cap": pgettext_lazy("option", "Multiplier cap"),
    "counter": pgettext_lazy("option", "Card counter"),
    "first_bidder": pgettext_lazy("option", "First to bid"),
    "players": pgettext_lazy("option", "Players"),
    "payouts.bid_spring": pgettext_lazy("option", "Payout: spring was bid"),
    "payouts.blind": pgettext_lazy("option", "Payout: kitty left alone"),
    "payouts.spring": pgettext_lazy("option", "Payout: spring in play"),
    "payouts.made": pgettext_lazy("option", "Payout: bid made"),
    "payouts.down": pgettext_lazy("option", "Payout: short of the bid"),
    "payouts.far_down": pgettext_lazy("option", "Payout: under half the bid"),
    "payouts.shut_out": pgettext_lazy("option", "Payout: no points"),
}

_HELP: Final[Texts] = {
    "stake": _("Multiplies every score."),
    "mode": _("Speed leaves out the 3s, 4s and 5s. In Swap three, everyone passes on three cards before bidding."),
    "bidding": _("With robbing, the first caller makes the bid 1, and each rob doubles it."),
    "raises": _("The farmers may double before the kitty is shown, or everyone may raise ×2 or ×4 after it."),
    "open_hand": _("The landlord may show their cards to everybody, which doubles the score."),
    "wild": _("The four cards of one rank can stand for any card but a joker. Only in Classic mode."),
    "all_pass": _("In a showdown, whoever holds the most jokers and 2s pays the others."),
    "doubling": _(
        "Farmers who had no turn to bid may double, and the landlord may double back. "
        "Not with robbing or secret raises."
    ),
    "jokers_must_bid": _("Whoever holds both jokers must bid 3 or, with robbing, may not pass on their first turn."),
    "rocket_kickers": _("The two jokers may go together as the single kickers of an aeroplane or a four."),
    "cap": _("The most that bombs, the rocket and spring can multiply a score by."),
    "counter": _("Shows how many cards of each rank are neither played nor in your hand."),
    "first_bidder": _("With “Last winner”, the host bids first in the first hand."),
    "payouts.bid_spring": _("Won from each farmer by taking every trick, or else lost to each."),
    "payouts.blind": _("Multiplies the payout of a spring bid without the kitty."),
    "payouts.spring": _(
        "For winning every trick without having bid spring. Lost by playing on for spring and failing."
    ),
    "payouts.made": _("Won from each farmer when the points reach the bid."),
    "payouts.down": _("Lost to each farmer with at least half the bid."),
    "payouts.far_down": _("Lost to each farmer with some points, but under half the bid."),
    "payouts.shut_out": _("Lost to each farmer with zero points or fewer."),
}

_VALUES: Final[Texts] = {
    "mode=full": pgettext_lazy("option value", "Classic"),
    "mode=speed": pgettext_lazy("option value", "Speed"),
    "mode=swap": pgettext_lazy("option value", "Swap three"),
    "bidding=points": pgettext_lazy("option value", "1, 2 or 3"),
    "bidding=rob": pgettext_lazy("option value", "Call and rob"),
    "raises=none": pgettext_lazy("option value", "Nobody"),
    "raises=farmers": pgettext_lazy("option value", "Farmers"),
    "raises=everyone": pgettext_lazy("option value", "Everyone"),
    "all_pass=redeal": pgettext_lazy("option value", "Deal again"),
    "all_pass=showdown": pgettext_lazy("option value", "Showdown"),
    "cap=None": pgettext_lazy("option value", "No cap"),
    "first_bidder=rotating": pgettext_lazy("option value", "In rotation"),
    "first_bidder=winner": pgettext_lazy("option value", "Last winner"),
    "players=3": pgettext_lazy("option value", "3 players"),
    "players=4": pgettext_lazy("option value", "4 players"),
    "players=5": pgettext_lazy("option value", "5 players"),
}

_MULTIPLIERS: Final = ("cap", "payouts.")

_BOT_NAMES: Final = (
    pgettext_lazy("bot name", "Fu"),
    pgettext_lazy("bot name", "Mei"),
    pgettext_lazy("bot name", "Bao"),
    pgettext_lazy("bot name", "Lan"),
    pgettext_lazy("bot name", "Hu"),
)

_BOT_NAME_BY_LEVEL: Final[Texts] = {
    "easy": pgettext_lazy("bot name", "Easy bot %(name)s"),
    "normal": pgettext_lazy("bot name", "Bot %(name)s"),
    "expert": pgettext_lazy("bot name", "Expert bot %(name)s"),
}

LEVEL_NAMES: Final[Texts] = {
    "easy": pgettext_lazy("bot level", "Easy"),
    "normal": pgettext_lazy("bot level", "Normal"),
    "expert": pgettext_lazy("bot level", "Expert"),
}


def game_title(game_name: str) -> str:
    return look_up(TITLES, game_name)


def table_title(rules: Mapping[str, object]) -> str:
    """The game, preset and variant of rules as JSON. The variant is left out if the game's title already says it."""
    game, decoded = decode_rules(dict(rules))
    title = game_title(game.name)
    if preset := naming_preset(game, encode(decoded)):
        title = f"{title} · {preset_label(preset)}"
    variant = value_label(game.variant_option, getattr(decoded, game.variant_option))
    return title if variant in title else f"{title} · {variant}"


def naming_preset(game: AnyGame, rules: Mapping[str, object]) -> str | None:
    """The preset that a table with these rules is named after, if there is one."""
    signatures = {name: preset.signature for name, preset in game.presets.items() if preset.signature}
    return next((name for name, signature in signatures.items() if signature.items() <= rules.items()), None)


def mode_summary(key: str) -> str:
    return str(_MODE_SUMMARIES.get(key, ""))


def preset_label(name: str) -> str:
    return look_up(PRESET_LABELS, name)


def preset_help(name: str) -> str:
    return str(_PRESET_HELP.get(name, ""))


def describe(rules: Mapping[str, object], options: Mapping[str, object]) -> list[tuple[str, str]]:
    """Returns (label, value) for every rule and table option, the variant first. Missing ones show their defaults.

    Options in a group, such as the payouts, are listed only if they differ from the default.
    """
    game = game_named(rules.get("game"))
    return describe_rules(rules) + _labelled(dict(by_path(encode(decode_options(game, dict(options))))))


def describe_rules(rules: Mapping[str, object]) -> list[tuple[str, str]]:
    """Like `describe`, but without table options, which a hand record does not have."""
    game, decoded = decode_rules(dict(rules))
    grouped_defaults = {(path, value) for path, value in by_path(encode(game.rules_type())) if "." in path}
    values = dict(option for option in by_path(encode(decoded)) if option not in grouped_defaults)
    del values["game"]
    return _labelled({game.variant_option: values.pop(game.variant_option), **values})


def by_path(values: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, object]]:
    """Flattens groups of options: `{"payouts": {"made": 1}}` gives `("payouts.made", 1)`."""
    for name, value in values.items():
        if isinstance(value, Mapping):
            yield from by_path(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def option_label(path: str) -> str:
    return look_up(LABELS, path)


def option_help(path: str) -> str:
    return str(_HELP.get(path, ""))


def value_label(path: str, value: object) -> str:
    if (key := f"{path}={value}") in _VALUES:
        return str(_VALUES[key])
    match value:
        case True:
            return pgettext("option value", "On")
        case False:
            return pgettext("option value", "Off")
        case None:
            return pgettext("option value", "None")
        case int() if path.startswith(_MULTIPLIERS):
            return f"×{value}"
    return spell_out(str(value))


def bot_name(level: str, seat: int) -> str:
    """Every name says that it is a bot's, so that nobody takes a bot for a person."""
    return _BOT_NAME_BY_LEVEL.get(level, _BOT_NAME_BY_LEVEL["normal"]) % {"name": _BOT_NAMES[seat % len(_BOT_NAMES)]}


def _labelled(values: Mapping[str, object]) -> list[tuple[str, str]]:
    return [(option_label(path), value_label(path, value)) for path, value in values.items()]
