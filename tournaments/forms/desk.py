"""Every ruling's form by the last part of its address, and which of them the desk offers when."""

from typing import Final

from django_stubs_ext import StrOrPromise

from tournaments.forms import rulings, timetable
from tournaments.models import Tournament
from tournaments.models.tournament import MAX_ROUNDS

FORMS: Final[dict[str, type[rulings.RulingForm]]] = {
    "start": timetable.StartForm,
    "next-round": timetable.NextRoundForm,
    "pause": rulings.PauseForm,
    "resume": rulings.ResumeForm,
    "add-time": rulings.AddTimeForm,
    "substitute": rulings.SubstituteForm,
    "void-hand": rulings.VoidHandForm,
    "correct-score": rulings.CorrectScoreForm,
    "check-in": rulings.CheckInForm,
    "withdraw": rulings.WithdrawForm,
    "move-round": timetable.MoveRoundForm,
    "add-round": timetable.AddRoundForm,
    "end-early": timetable.EndEarlyForm,
    "cancel": rulings.CancelForm,
}


def available_forms(tournament: Tournament) -> list[tuple[str, StrOrPromise]]:
    """Returns the name and the title of each ruling that makes sense now."""
    online, is_open = not tournament.is_cards, not tournament.is_over
    is_running = tournament.status == Tournament.Status.RUNNING
    has_more = is_running and tournament.round_number < tournament.round_count
    offered = {
        "start": tournament.status == Tournament.Status.SCHEDULED,
        "next-round": is_running and not tournament.paused and (tournament.is_between_rounds or not online),
        "pause": is_running and not tournament.paused,
        "resume": tournament.paused,
        "add-time": is_open and not tournament.awaits_organiser if online else tournament.round_ends_at is not None,
        "substitute": online and is_running and not tournament.is_between_rounds,
        "void-hand": online and tournament.round_number > 0,
        "correct-score": tournament.round_number > 0,
        "move-round": has_more,
        "add-round": is_running and tournament.round_count < MAX_ROUNDS,
        "end-early": has_more,
    }
    return [(name, form.title_at(tournament)) for name, form in FORMS.items() if offered.get(name, is_open)]
