"""Opening a ladder table, and rating the hands of bot accounts."""

from secrets import SystemRandom

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.common.errors import Forbidden
from accounts.common.transactions import write_transaction
from accounts.models import User
from accounts.sanctions.services import lock_active
from engine.game import LEVELS
from tables.games import modes_of
from tables.ladder import skill
from tables.ladder.models import Entrant, RatingChange
from tables.live.table import LiveTable, cached_table
from tables.models import Hand, Table
from tables.services import directing, rooms, seating


def play(user: User, game: str) -> LiveTable:
    """Seats a bot account among the site's bots for a rating. If it has such a table in play, it goes back there.

    The account chooses nothing, so it cannot pick the rules or the level that suit it.
    """
    with write_transaction():
        player = lock_active(user)
        if not player.is_bot:
            raise Forbidden("not_a_bot", _("The ladder is for bot accounts. Register one for your program."))
        in_play = Table.objects.filter(seats__user=player, status=Table.Status.PLAYING, rated=True)
        table_id = in_play.filter(script__isnull=True, rules__game=game).values_list("id", flat=True).first()
        if table_id is None:
            return _open_table(player, game)
    return seating.join(table_id, user)


def rate_hand(table: Table, hand: Hand) -> None:
    """Call it in the transaction that writes the hand's ledger entries, so that the hand counts exactly once."""
    if not _may_be_rated(table, hand):
        return
    user_ids = [int(player["user"]) for player in hand.players if player["user"]]
    erased_at = dict(User.objects.filter(pk__in=user_ids, is_bot=True).values_list("pk", "erased_at"))
    if len(erased_at) < len(user_ids):
        return
    if hand.voided:
        _take_back(hand)
    elif not any(erased_at.values()):
        _rate(hand, user_ids)


def _open_table(player: User, game: str) -> LiveTable:
    mode, entrant = modes_of(game)[0], Entrant.objects.filter(user=player, game=game).first() or Entrant()
    level = min(LEVELS, key=lambda level: entrant.hands_by_level.get(level, 0))
    lineup = [player, *[None] * (mode.seats - 1)]
    SystemRandom().shuffle(lineup)
    terms = rooms.Terms(rules=mode.rules, options=mode.options, visibility=Table.Visibility.PUBLIC, bot_level=level)
    live = directing.deal_table(terms, lineup)
    live.table.rated = True  # so the expert gives no hints here
    directing.store_tables([live])
    return live


def _may_be_rated(table: Table, hand: Hand) -> bool:
    """Whether this is a ladder table, or a quick match with no person in it. It makes no query."""
    if table.host_id or table.script:
        return False
    if table.rated != any(player["bot"] for player in hand.players):
        return False  # people who play for their own rating, or a player who took the queue's offer of bots
    live = cached_table(table.id)
    return not (live and any(seat.user and not seat.user.is_bot for seat in live.seats))


def _rate(hand: Hand, user_ids: list[int]) -> None:
    game, level = hand.rules["game"], next((player["bot"] for player in hand.players if player["bot"]), "")
    Entrant.objects.bulk_create([Entrant(user_id=pk, game=game) for pk in sorted(user_ids)], ignore_conflicts=True)
    entrants = {str(each.user_id): each for each in _locked(Entrant.objects.filter(user__in=user_ids, game=game))}
    seats = [entrants.get(player["user"]) for player in hand.players]
    before = [entrant.strength if entrant else skill.of_level(game, level) for entrant in seats]
    for entrant, new in zip(seats, skill.rate(before, hand.scores or (), is_alone=bool(level)) or (), strict=False):
        if entrant:
            gain, gain_alone = new.overall.rating - entrant.rating, new.alone.rating - entrant.rating_alone
            RatingChange.objects.create(hand=hand, entrant=entrant, level=level, rating=gain, rating_alone=gain_alone)
            entrant.count_hand(level, new)
            entrant.save()


def _take_back(hand: Hand) -> None:
    changes = {change.entrant_id: change for change in RatingChange.objects.filter(hand=hand)}
    for entrant in _locked(Entrant.objects.filter(pk__in=changes)):
        change = changes[entrant.pk]
        entrant.rating -= change.rating
        entrant.rating_alone -= change.rating_alone
        entrant.count_hand(change.level, entrant.strength.bounded(), times=-1)
        entrant.save()
        change.delete()


def _locked(entrants: QuerySet[Entrant]) -> QuerySet[Entrant]:
    return entrants.select_for_update().order_by("user")
