"""Filling the database in bulk: tables at every stage of a hand, and a long history behind them."""

import secrets
from datetime import timedelta
from functools import cache
from random import Random
from statistics import median
from timeit import repeat

from django.conf import settings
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
from config.schedule import job
from engine.record import decode_options, decode_rules, encode
from tables.models import Hand, LedgerEntry, Move, Seat, Table
from tables.ratings.models import CountedHand, Result, Standing
from tables.ratings.skill import NEWCOMER
from tournaments.services import director, entries, planning
from tournaments.services.schedule import locked

GAME, RULES = decode_rules({"game": "classic"})
SEATS = GAME.seats(RULES)
TERMS = {"rules": encode(RULES), "options": encode(decode_options(GAME, {})), "hand_count": 100, "clock": 600}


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
def seat_tables(count, *, people=SEATS):
    """Replace the tables in play, except a tournament's. Return each new table's id and its players' tokens."""
    now, chance = timezone.now(), Random(count)
    in_play = Table.objects.filter(status="playing", round_table=None)
    in_play.update(status="finished", due_at=None)
    users = _new_users(count * people)
    tokens = [secrets.token_hex(32) for _ in users]
    AuthToken.objects.bulk_create(
        AuthToken(user=user, digest=hash_token(token), token_key=token[: CONSTANTS.TOKEN_KEY_LENGTH])
        for user, token in zip(users, tokens, strict=True)
    )
    clock = {"deadline": now + timedelta(minutes=10), "due_work": "play_for_bot", "due_at": now}
    tables = Table.objects.bulk_create(Table(status="playing", **TERMS, **clock) for _ in range(count))
    seats, hands, logs = [], [], []
    for index, table in enumerate(tables):
        own = [Seat(table=table, number=n, user=users[index * people + n], ready=True) for n in range(people)]
        own += [Seat(table=table, number=n, bot="normal") for n in range(people, SEATS)]
        deal, moves = _played_hand(index % 100)
        players = [seat.occupant for seat in own]
        hands.append(Hand(table=table, deal=deal, players=players, rules=TERMS["rules"], **_FIRST_HAND))
        seats += own
        logs.append(moves[: chance.randrange(len(moves))])
    Seat.objects.bulk_create(seats)
    Move.objects.bulk_create(
        Move(hand=hand, sequence=sequence, seat=seat, action=action, source="player")
        for hand, log in zip(Hand.objects.bulk_create(hands), logs, strict=True)
        for sequence, (seat, action) in enumerate(log)
    )
    if people == SEATS:
        in_play.update(due_work="time_out", due_at=clock["deadline"])
    return [(table.id, tokens[index * people : (index + 1) * people]) for index, table in enumerate(tables)]


_FIRST_HAND = {"deal_number": 1, "number": 1, "format": 1, "seed": "00", "shuffle_version": 1}


def store_history(hands, *, hands_a_table=10, moves_a_hand=5):
    """Copies one finished table in SQL until `hands` are stored. Returns the id and token of one of its players."""
    [(table_id, tokens)] = seat_tables(1)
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
    return entry.user_id, tokens[0]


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


def _new_users(count):
    names = [secrets.token_hex(8) for _ in range(count)]
    return User.objects.bulk_create(User(username=name, username_key=name, display_name="玩家") for name in names)


def start_tournament(entrants):
    """A club's tournament, in its first round. Returns its id, and each entrant's Cookie header."""
    players = _new_users(entrants)
    club = create_club(players[0], "牌友会")
    Membership.objects.bulk_create(Membership(club=club, user=player) for player in players[1:])
    terms = {"rules": {"game": GAME.name}, "hands_per_round": 100, "clock": TERMS["clock"]}
    plan = planning.Plan(name="夜场", starts_at=timezone.now() + timedelta(minutes=10), **terms)
    with locked(planning.create(players[0], club, plan).id) as tournament:
        for player in players:
            entries.admit(tournament, player)
        director.start(tournament)
    return tournament.id, [
        f"{settings.SESSION_COOKIE_NAME}={_logged_in(player).session.session_key}" for player in players
    ]


def count_a_hand(tournament_id):
    """Changes the tournament's page as the end of a hand does."""
    first = Table.objects.filter(round_table__round__tournament=tournament_id, round_table__number=1)
    first.update(hands_played=F("hands_played") + 1)


def _logged_in(user):
    client = Client()
    client.force_login(user)
    return client


def operator_cookies():
    client = _logged_in(User.objects.create_superuser(secrets.token_hex(8)))
    return {name: cookie.value for name, cookie in client.cookies.items()}


def count_bot_moves():
    return Move.objects.filter(source="bot").count()


def time_sweep():
    jobs = [job(name) for name in ("tables", "quick_match", "ratings", "reviews", "sanctions", "collusion")]
    return 1000 * median(repeat(lambda: [each.tick() for each in jobs], number=1, repeat=200))
