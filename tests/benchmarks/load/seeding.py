"""Filling the database in bulk: tables at every stage of a hand, tournaments, and a long history."""

import secrets
from datetime import timedelta
from functools import cache
from itertools import chain, islice, permutations
from random import Random

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.db.models import F
from django.test import Client
from django.utils import timezone
from knox.crypto import hash_token
from knox.models import AuthToken
from knox.settings import CONSTANTS

from accounts.clubs.models import Membership
from accounts.clubs.services.clubs import create_club
from accounts.models import User
from engine.record import decode_options, decode_rules, encode
from tables.models import Hand, LedgerEntry, Move, Seat, Table
from tables.ratings.models import CountedHand, Result, Standing
from tables.ratings.skill import NEWCOMER
from tests.benchmarks.load.players import Seating
from tests.support.servers import eventually
from tournaments.models import Entry, RoundTable, Tournament
from tournaments.services import planning

GAME, RULES = decode_rules({"game": "classic"})
SEATS = GAME.seats(RULES)
TERMS = {"rules": encode(RULES), "options": encode(decode_options(GAME, {})), "hand_count": 100, "clock": 600}
_SCORES = [order for each in (-6, -3, -2, 2, 3, 6) for order in permutations([2 * each, -each, -each])]
_LATER = timedelta(minutes=30)
_CSRF_TOKEN = "c" * 32


@cache
def _played_hand(number):
    deal = GAME.deal(RULES, str(number).encode(), 0)
    state, moves = GAME.start(RULES, deal), []
    while turn := GAME.turn(state):
        action = GAME.bots["normal"](GAME.view(state, turn[0]), Random(0))
        state = GAME.apply(state, turn[0], action)
        moves.append((turn[0], encode(action)))
    return encode(deal), moves


@transaction.atomic
def seat_tables(count, *, browsers=True, bots=(), clock=TERMS["clock"]):
    """Returns a `Seating` for each new table. People take the first seats, and `bots` names the levels of the rest."""
    now, chance, people = timezone.now(), Random(count), SEATS - len(bots)
    users = iter(everyone := _new_users(count * people))
    logins = iter(_log_in(everyone, browsers))
    deadline = now + timedelta(seconds=TERMS["clock"])  # a short clock starts only with the next turn
    due = {"due_work": "play_for_bot", "due_at": now} if bots else {"due_work": "time_out", "due_at": deadline}
    tables = [Table(status="playing", **TERMS | {"clock": clock}, deadline=deadline, **due) for _ in range(count)]
    seats, hands, logs = [], [], []
    for index, table in enumerate(tables):
        own = [Seat(table=table, number=n, user=next(users), ready=True) for n in range(people)]
        table.next_randomness = {str(seat.user_id): secrets.token_hex(32) for seat in own}
        own += [Seat(table=table, number=n, bot=level) for n, level in enumerate(bots, people)]
        deal, moves = _played_hand(index % 50)
        players = [seat.occupant for seat in own]
        hands.append(Hand(table=table, deal=deal, players=players, rules=TERMS["rules"], **_FIRST_HAND))
        seats += own
        logs.append(moves[: chance.randrange(len(moves))])
    Table.objects.bulk_create(tables)
    Seat.objects.bulk_create(seats)
    Move.objects.bulk_create(chain.from_iterable(map(_moves_of, Hand.objects.bulk_create(hands), logs)))
    return [Seating(table.id, list(islice(logins, people))) for table in tables]


_FIRST_HAND = {"deal_number": 1, "number": 1, "format": 1, "seed": "00", "shuffle_version": 1}


def store_history(hands, *, hands_a_table=10, moves_a_hand=5):
    """Copies one finished table in SQL until `hands` are stored. Returns the id and log-in of a player, an admin."""
    [(table_id, logins)] = seat_tables(1)
    hand = Hand.objects.get(table=table_id)
    Table.objects.filter(id=table_id).update(status="finished", due_at=None, visibility="public")
    ended = timezone.now() - timedelta(hours=1)
    Hand.objects.filter(pk=hand.pk).update(ended_at=ended, settled_at=ended, released=True)
    first_hand = Hand.objects.latest("pk").pk + 1
    tables = (hands - Hand.objects.count()) // hands_a_table
    new_table = f"'h{hand.pk}x' || (n / {hands_a_table})"
    move = Move.objects.earliest("pk")
    entry = LedgerEntry.objects.create(hand=hand, seat=0, user_id=hand.players[0]["user"], amount=0)

    with transaction.atomic():
        _copy(Table, table_id, tables, id=f"'h{hand.pk}x' || n")
        for seat in Seat.objects.filter(table=table_id):
            _copy(Seat, seat.pk, tables, table_id=f"'h{hand.pk}x' || n")
        count = tables * hands_a_table
        _copy(Hand, hand.pk, count, table_id=new_table, deal_number=f"n % {hands_a_table}")
        _copy(LedgerEntry, entry.pk, count * SEATS, hand_id=f"{first_hand} + n / {SEATS}", seat=f"n % {SEATS}")
        owner, sequence = f"{first_hand} + n / {moves_a_hand}", f"n % {moves_a_hand}"
        _copy(Move, move.pk, count * moves_a_hand, hand_id=owner, sequence=sequence, request_key=f"'{hand.pk}:' || n")
        _count_history(entry, first_hand, count)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE" if connection.vendor == "postgresql" else "PRAGMA wal_checkpoint(TRUNCATE)")
    User.objects.filter(pk=entry.user_id).update(is_staff=True, is_superuser=True)
    return entry.user_id, logins[0]


def _count_history(entry, first_hand, count):
    """As if the worker had counted and rated each of the copies for the entry's user."""
    rated, skill = {"game": GAME.name, "rated": True}, NEWCOMER._replace(hands=count)
    counted = CountedHand.objects.create(hand=entry.hand, variant=RULES.mode, voided=False, **rated)
    result = Result.objects.create(
        counted=counted, user_id=entry.user_id, seat=0, score=0, statistics={}, skill=skill, change=0, **rated
    )
    _copy(CountedHand, counted.pk, count, hand_id=f"{first_hand} + n")
    _copy(Result, result.pk, count, counted_id=f"{counted.pk} + 1 + n")
    Standing.objects.create(user_id=entry.user_id, game=GAME.name, rated_hands=count, tallies={"hands": count})


def _copy(model, pk, count, **expressions):
    """Inserts `count` copies of a row. `expressions` are SQL for the columns that differ, in terms of `n`."""
    columns = [field.column for field in model._meta.concrete_fields if field.column != "id" or "id" in expressions]
    names = [connection.ops.quote_name(column) for column in columns]
    values = [expressions.get(column, name).replace("%", "%%") for column, name in zip(columns, names, strict=True)]
    table = model._meta.db_table
    with connection.cursor() as cursor:
        cursor.execute(
            f"WITH RECURSIVE copies(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM copies WHERE n + 1 < {count}) "
            f"INSERT INTO {table} ({', '.join(names)}) SELECT {', '.join(values)} FROM copies, {table} WHERE id = %s",
            [pk],
        )


def close_tables():
    Table.objects.filter(status="playing").update(status="finished", due_at=None)


def plan_tournament(entrants):
    """A club's Swiss, with everybody checked in. Returns its id and their log-ins. It starts with `make_due`."""
    players, now = _new_users(entrants), timezone.now()
    club = create_club(players[0], "牌友会")
    Membership.objects.bulk_create(Membership(club=club, user=player) for player in players[1:])
    terms = {"rules": {"game": GAME.name}, "clock": TERMS["clock"], "break_seconds": 0}
    tournament = planning.create(players[0], club, planning.Plan(name="夜场", starts_at=now + _LATER, **terms))
    Entry.objects.bulk_create(
        Entry(tournament=tournament, user=player, status="checked_in", checked_in_at=now) for player in players
    )
    return tournament.id, _log_in(players, browsers=True)


def make_due(tournament_id):
    """The server's sweep then takes the tournament's next step, as it does when the time comes."""
    Tournament.objects.filter(id=tournament_id).update(starts_at=timezone.now(), due_at=timezone.now())


def open_first_round(tournament_id):
    """Has the server open it, and waits for that."""
    make_due(tournament_id)
    tables = Entry.objects.filter(tournament=tournament_id).count() // SEATS
    eventually(lambda: RoundTable.objects.filter(round__tournament=tournament_id).count() >= tables)


def count_a_hand(tournament_id):
    """Changes the tournament's page as the end of a hand does."""
    first = Table.objects.filter(round_table__round__tournament=tournament_id, round_table__number=1)
    first.update(hands_played=F("hands_played") + 1)


@transaction.atomic
def finish_round(tournament_id):
    """Stores all the round's hands as played, with their moves. The round closes with the next `make_due`."""
    now, chance, (deal, moves) = timezone.now(), Random(0), _played_hand(0)
    tables = Table.objects.filter(round_table__round__tournament=tournament_id)
    count = Tournament.objects.get(id=tournament_id).hands_per_round
    over = {"deal": deal, "rules": TERMS["rules"], "ended_at": now, "settled_at": now, "released": True}
    dealt = list(Hand.objects.filter(table__in=tables).values_list("table", "players"))
    Hand.objects.filter(table__in=tables).delete()
    first, *_others = Hand.objects.bulk_create(
        Hand(
            **_FIRST_HAND | over | {"number": number, "deal_number": number},
            table_id=table_id,
            players=players,
            scores=chance.choice(_SCORES),
        )
        for table_id, players in dealt
        for number in range(1, count + 1)
    )
    Move.objects.bulk_create(_moves_of(first, moves))
    with connection.cursor() as cursor:
        cursor.execute(
            "INSERT INTO tables_move (hand_id, sequence, seat, action, source, made_at) "
            "SELECT hand.id, sequence, seat, action, source, made_at FROM tables_hand hand, tables_move "
            "WHERE hand.id > %s AND hand_id = %s",
            [first.pk, first.pk],
        )
    tables.update(status="finished", finished_at=now, hands_played=count, deadline=None, due_at=None, due_work="")
    Tournament.objects.filter(id=tournament_id).update(due_at=now + _LATER)


def new_logins(count, *, browsers=True):
    return _log_in(_new_users(count), browsers)


def _moves_of(hand, log):
    for sequence, (seat, action) in enumerate(log):
        yield Move(hand_id=hand.pk, sequence=sequence, seat=seat, action=action, source="player")


def _new_users(count):
    names = [secrets.token_hex(8) for _ in range(count)]
    return User.objects.bulk_create(User(username=name, username_key=name, display_name=name[:6]) for name in names)


def _log_in(users, browsers):
    """Returns the headers that each user sends: a browser's cookies, or a program's token."""
    keys = [secrets.token_hex(16 if browsers else 32) for _ in users]
    if not browsers:
        AuthToken.objects.bulk_create(
            AuthToken(user=user, digest=hash_token(key), token_key=key[: CONSTANTS.TOKEN_KEY_LENGTH])
            for user, key in zip(users, keys, strict=True)
        )
        return [{"Authorization": f"Bearer {key}"} for key in keys]
    # One real visit shows what a session holds. The others are copies of it.
    browser = Client()
    browser.force_login(users[0])
    browser.get("/", secure=True)
    model, store = dict(browser.session), browser.session
    expiry = timezone.now() + timedelta(seconds=settings.SESSION_COOKIE_AGE)
    contents = (model | {SESSION_KEY: str(user.pk), HASH_SESSION_KEY: user.get_session_auth_hash()} for user in users)
    Session.objects.bulk_create(
        Session(key, store.encode(content), expiry) for key, content in zip(keys, contents, strict=True)
    )
    cookies = f"{settings.CSRF_COOKIE_NAME}={_CSRF_TOKEN}; {settings.SESSION_COOKIE_NAME}="
    return [{"Cookie": cookies + key, "X-CSRFToken": _CSRF_TOKEN} for key in keys]
