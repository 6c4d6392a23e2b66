"""What goes beyond the club: a tournament as outsiders see it, joining it, its published results, and certificates."""

import threading
from dataclasses import dataclass
from typing import Annotated, TypedDict
from weakref import WeakKeyDictionary

from cachetools import cached
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.views import PublicView
from accounts.clubs.models import Admission
from accounts.common.api import NoNextPage, RequestBody, Time, one_of, route, with_description
from accounts.common.errors import MAX_TYPED_LENGTH, Forbidden
from accounts.selectors import user_of, user_or_none
from tables.api.answers import Rules
from tournaments.api.serializers.players import EntryStatus, encoded_list
from tournaments.exports.certificates import Certificate, certificates_of
from tournaments.forms.public import DEFAULT_PLACES, MAX_PLACES
from tournaments.models import Tournament
from tournaments.selectors import access
from tournaments.selectors.standings import Line, Standings, standings_of
from tournaments.services import entries, joining, publishing
from tournaments.teams.selectors import lines_beside, team_names


class JoinTournamentRequest(RequestBody):
    invite_code = serializers.CharField(
        default="", allow_blank=True, max_length=MAX_TYPED_LENGTH, help_text="The club's. It admits to any club."
    )
    note = serializers.CharField(default="", allow_blank=True, help_text="For a club that admits by approval.")


class PublishRequest(RequestBody):
    public = serializers.BooleanField(default=True, help_text="False makes the results private again.")


class CertificatesQuery(RequestBody):
    players = serializers.IntegerField(
        default=DEFAULT_PLACES, min_value=0, max_value=MAX_PLACES, help_text="How many of the top players."
    )
    teams = serializers.IntegerField(
        default=DEFAULT_PLACES, min_value=0, max_value=MAX_PLACES, help_text="How many of the top teams."
    )


class HostClub(TypedDict):
    id: Annotated[str, with_description("The club's id.")]
    name: Annotated[str, with_description("The club's name.")]
    admission: Annotated[str, one_of(Admission.values), with_description("How people join it.")]


class TournamentPreview(TypedDict):
    """What anybody who has the tournament's id may know. It names nobody."""

    id: Annotated[str, with_description("The tournament's id.")]
    name: Annotated[str, with_description("The tournament's name.")]
    description: Annotated[str, with_description("Plain text, on several lines.")]
    place: Annotated[str, with_description("Where the players meet; it may be empty.")]
    club: Annotated[HostClub | None, with_description("Null for one of the site's.")]
    venue: Annotated[str, one_of(Tournament.Venue.values), with_description("Online, or with real cards.")]
    format: Annotated[str, one_of(Tournament.FormatName.values), with_description("How players are paired and ranked.")]
    status: Annotated[str, one_of(Tournament.Status.values), with_description("`scheduled` until it starts.")]
    rules: Rules
    starts_at: Annotated[Time, with_description("When round 1 begins.")]
    players: Annotated[int, with_description("How many have a place.")]
    max_players: Annotated[int | None, with_description("Null for no limit.")]
    takes_entries: Annotated[bool, with_description("Whether people may still enter.")]
    results_public: Annotated[bool, with_description("Whether anybody may get `public-results/`.")]


class JoinedTournament(TypedDict):
    applied: Annotated[bool, with_description("The club's organisers must approve first. Register after that.")]
    entry: Annotated[EntryStatus | None, with_description("Null after applying, or if it is too late to enter.")]


class PublicPlace(TypedDict):
    rank: Annotated[int, with_description("From 1.")]
    name: Annotated[str, with_description("The name to show.")]
    score: Annotated[float, with_description("What the ranking uses.")]


class PublicPlayer(PublicPlace):
    team: Annotated[str | None, with_description("The name of their team, if they have one.")]


class PublicResults(TypedDict):
    final: Annotated[bool, with_description("The tournament has finished.")]
    standings: Annotated[list[PublicPlayer], with_description("Best first.")]
    team_standings: Annotated[list[PublicPlace], with_description("Best first. Empty if there are no teams.")]


@dataclass(frozen=True)
class Certificates:
    """Always one page."""

    results: Annotated[list[Certificate], with_description("The teams', and then the players'.")]
    next: NoNextPage


class PreviewView(PublicView):
    @route("A tournament, as anybody with its link sees it", None, TournamentPreview)
    def get(self, request: Request, tournament_id: str) -> Response:
        return Response(_preview(access.find(tournament_id)))


class JoinView(APIView):
    @route("Join the tournament's club, and enter", JoinTournamentRequest, JoinedTournament)
    def post(self, request: Request, tournament_id: str) -> Response:
        tournament, user, body = access.find(tournament_id), user_of(request), JoinTournamentRequest.parse(request.data)
        if is_invited := bool(body["invite_code"] and tournament.club):
            joining.check_invitation(request, tournament, body["invite_code"])
        is_member = joining.join(tournament, user, is_invited=is_invited, note=body["note"])
        entry = entries.entry_of(tournament, user) if is_member else None
        return Response({"applied": not is_member, "entry": entry.status if entry else None})


class PublishView(APIView):
    @route("Organisers: publish the results, or make them private again", PublishRequest, TournamentPreview)
    def post(self, request: Request, tournament_id: str) -> Response:
        access.require_organiser(access.find(tournament_id).club, user_of(request))
        published = publishing.set_published(tournament_id, user_of(request), **PublishRequest.parse(request.data))
        return Response(_preview(published))


class PublicResultsView(PublicView):
    @route("The standings, for anybody once they are published", None, PublicResults)
    def get(self, request: Request, tournament_id: str) -> Response:
        tournament = access.find(tournament_id)
        if not access.may_see_results(tournament, user_or_none(request)):
            raise Forbidden("results_private", _("The results of this tournament are for the members of its club."))
        return Response(_results(standings_of(tournament), tournament.id), headers={"Cache-Control": "no-store"})


class CertificatesView(APIView):
    @route("Organisers: what the certificates say", None, Certificates, parameters=[CertificatesQuery])
    def get(self, request: Request, tournament_id: str) -> Response:
        tournament = access.find(tournament_id)
        access.require_organiser(tournament.club, user_of(request))
        wanted = CertificatesQuery.parse(request.query_params.dict())
        return Response(Certificates(certificates_of(tournament, **wanted), None))


def _preview(tournament: Tournament) -> TournamentPreview:
    club = tournament.club
    return {
        "id": tournament.id,
        "name": tournament.name,
        "description": tournament.description,
        "place": tournament.place,
        "club": {"id": club.pk, "name": club.name, "admission": club.admission} if club else None,
        "venue": tournament.venue,
        "format": tournament.format,
        "status": tournament.status,
        "rules": tournament.rules,
        "starts_at": tournament.starts_at,
        "players": entries.places_taken(tournament),
        "max_players": tournament.max_players,
        "takes_entries": tournament.takes_entries,
        "results_public": access.may_see_results(tournament, None),
    }


@cached(WeakKeyDictionary(), key=lambda standings, _id: standings, condition=threading.Condition())
def _results(standings: Standings, tournament_id: str) -> PublicResults:
    teams = lines_beside(standings, tournament_id)
    team_of = team_names(teams)

    def show(line: Line) -> PublicPlayer:
        team = team_of.get(line.entry.user_id)
        return {"rank": line.standing.rank, "name": line.name, "score": float(line.standing.score), "team": team}

    return {
        "final": standings.final,
        "standings": encoded_list(map(show, standings.lines)),
        "team_standings": [{"rank": team.rank, "name": team.name, "score": float(team.score)} for team in teams],
    }
