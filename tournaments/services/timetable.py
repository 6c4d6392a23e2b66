"""An organiser's rulings on the rounds of a running tournament: opening the next, moving one, and changing how many.

These are part of running a tournament, so their reason is optional.
"""

from contextlib import suppress
from datetime import datetime

from django.utils.translation import gettext as _

from accounts.common.errors import Conflict, InvalidField
from accounts.models import User
from tournaments.models import Notice, Tournament
from tournaments.models.tournament import MAX_ROUNDS
from tournaments.selectors import access
from tournaments.services import dates, director, entries, opening, rounds
from tournaments.services.rulings import require_running, ruling, too_few_players
from tournaments.services.schedule import Outdated


def next_round(tournament_id: str, by: User, *, reason: str = "") -> Notice:
    """Opens the next round now, with those who are checked in. After the last round, it finishes the tournament."""
    seen = access.find(tournament_id)
    access.require_organiser(seen.club, by)
    _require_round_over(seen)
    if seen.round_number == seen.round_count:
        return _finish(seen, by, reason)
    if not seen.is_between_rounds:
        _end_round(seen)
    closed = access.find(tournament_id)
    draw = opening.draw(closed)
    with ruling(tournament_id, by, Notice.Kind.ROUND_OPENED, reason, needs_reason=False) as (tournament, notice):
        _require_round_over(tournament)
        if not tournament.is_between_rounds:
            raise _round_in_play()
        if tournament.stage != closed.stage:
            draw = opening.draw(tournament)
        entries.leave_out_those_playing_elsewhere(tournament)
        if entries.checked_in(tournament).count() < (least := tournament.min_players_to_play):
            raise too_few_players(tournament, least)
        opening.begin(tournament, draw)
        notice.amount = tournament.round_number
    return notice


def add_round(tournament_id: str, by: User, *, reason: str = "") -> Notice:
    """Adds a round at the end of the stage in play: to the final once that has begun, and otherwise before it."""
    with ruling(tournament_id, by, Notice.Kind.ROUND_ADDED, reason, needs_reason=False) as (tournament, notice):
        require_running(tournament)
        if tournament.round_count >= MAX_ROUNDS:
            raise Conflict("too_many_rounds", _("A tournament has at most %(most)d rounds.") % {"most": MAX_ROUNDS})
        if tournament.is_in_final:
            tournament.final_rounds += 1
            tournament.round_count += 1
        else:
            _set_qualifying_rounds(tournament, tournament.qualifying_rounds + 1)
        notice.amount = tournament.round_count
    return notice


def end_early(tournament_id: str, by: User, *, play_final: bool = False, reason: str = "") -> Notice:
    """Makes the latest round the last, or with `play_final` the last before the final. In a break, it acts at once."""
    with ruling(tournament_id, by, Notice.Kind.SHORTENED, reason, needs_reason=False) as (tournament, notice):
        require_running(tournament)
        latest, before = tournament.round_number, tournament.round_count
        if tournament.is_in_final:
            tournament.final_rounds -= before - latest
            tournament.round_count = latest
        else:
            if not play_final:
                tournament.round_count -= tournament.final_rounds
                tournament.final, tournament.final_rounds, tournament.finalists = "", 0, 0
            _set_qualifying_rounds(tournament, latest)
        if tournament.round_count == before:
            raise Conflict("already_last_round", _("This round is already the last."))
        planned = tournament.round_dates.items()
        tournament.round_dates = {number: date for number, date in planned if int(number) <= tournament.round_count}
        notice.amount, notice.details = latest, {"final_follows": tournament.round_count > latest}
        if tournament.is_between_rounds and tournament.round_count == latest:
            director.finish(tournament)
    return notice


def move_round(tournament_id: str, by: User, *, number: int, starts_at: datetime, reason: str = "") -> Notice:
    """Gives a round that has not begun a date, or another one. A naive time is in the tournament's time zone."""
    with ruling(tournament_id, by, Notice.Kind.ROUND_MOVED, reason, needs_reason=False) as (tournament, notice):
        require_running(tournament)
        if not tournament.round_number < number <= tournament.round_count:
            raise InvalidField("round", "round_not_ahead", _("Choose a round that has not begun."))
        dates.set_one(tournament, "starts_at", number, starts_at)
        if tournament.is_between_rounds and number == tournament.round_number + 1:
            director.plan_break(tournament)
        notice.amount, notice.details = number, {"starts_at": tournament.round_dates[str(number)]}
    return notice


def _require_round_over(tournament: Tournament) -> None:
    require_running(tournament)
    if tournament.paused:
        raise Conflict("tournament_paused", _("This tournament is paused. Resume it first."))
    if missing := list(rounds.unscored(tournament).values_list("number", flat=True)[:11]):
        tables = ", ".join(map(str, missing[:10])) + ("…" if missing[10:] else "")
        raise Conflict("round_in_play", _("These tables have no scores yet: %(tables)s.") % {"tables": tables})
    if rounds.is_in_play(tournament):
        raise _round_in_play()


def _round_in_play() -> Conflict:
    return Conflict("round_in_play", _("This round is still being played."))


def _end_round(seen: Tournament) -> None:
    if seen.is_cards:
        with suppress(Outdated):
            director.end_round(seen)
    else:  # its last table has only just finished
        director.carry_out_ruling(seen.id)


def _finish(seen: Tournament, by: User, reason: str) -> Notice:
    with ruling(seen.id, by, Notice.Kind.FINISHED, reason, needs_reason=False) as (tournament, notice):
        _require_round_over(tournament)
        if tournament.round_number < tournament.round_count:
            raise _round_in_play()
        # The director closes the round, once it has released any duplicate deals.
        director.conclude(tournament, Tournament.Status.FINISHED)
    return notice


def _set_qualifying_rounds(tournament: Tournament, count: int) -> None:
    """The final keeps its dates, although its rounds get other numbers."""
    before, following = tournament.qualifying_rounds, tournament.round_number + 1
    old = {int(number): date for number, date in tournament.round_dates.items()}
    new = {number: date for number, date in old.items() if number <= min(before, count)}
    new |= {number + count - before: date for number, date in old.items() if number > before}
    if tournament.is_between_rounds and following in old and following not in new:
        # Everybody expects that evening, so the round that now comes next takes it.
        new = {number: date for number, date in new.items() if date != old[following]} | {following: old[following]}
    tournament.round_count += count - before
    tournament.round_dates = {str(number): date for number, date in new.items()}
    if tournament.is_between_rounds and new.get(following) != old.get(following):
        director.plan_break(tournament)
