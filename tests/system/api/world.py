"""A site with something of everything, and the real values that get a generated request past a 404."""

import re
from datetime import timedelta
from typing import NamedTuple

from django.contrib.auth.hashers import make_password
from django.utils import timezone

from accounts.clubs.services import members
from accounts.friends import services as friends
from accounts.services import tokens
from engine.catalog import GAMES
from tables.live.table import current
from tables.matching.models import Ticket
from tables.matching.services.tickets import BOTS_AFTER
from tables.puzzles import library
from tests.support.party import Party
from tests.support.servers import PASSWORD
from tests.support.tasks import work_off
from tests.tournaments.daily.playing import play_deals
from tournaments.daily.models import Day, today
from tournaments.daily.services.closing import close_days


class Errand(NamedTuple):
    """A request that succeeds, for an operation that `hero` may not make or that chance seldom gets right."""

    token: str
    path_parameters: dict
    body: dict


class World:
    """`hero` owns the club, sits at every table, and has entered both tournaments."""

    def __init__(self, night, make_user, api_client):
        self.hero, self._client = night.organiser, night.client()
        self.hero.password = make_password(PASSWORD)  # `set_password` would end the token
        self.hero.is_staff = True
        self.hero.save()
        club = night.club
        night.check_in(self.hero, *night.players)
        night.wait(night.LEAD)
        soon = (timezone.now() + timedelta(minutes=10)).isoformat()
        planned = night.create(starts_at=soon, spares="bots", min_players=1).json()["id"]
        self._post(f"tournaments/{planned}/check-in/")

        self._post(f"clubs/{club.pk}/settings/", admission="approval")
        applicant = make_user()
        members.ask_to_join(club, applicant)
        members.promote(club, self.hero, night.players[0].pk)
        self._post(f"clubs/{club.pk}/roster/import/", text="张三\n李四")
        slip = self._post(f"clubs/{club.pk}/roster/slips/")["slips"][0]["code"]

        def table(game, **terms):
            return Party([self.hero], api_client, rules={"game": game}, **{"hands": 1, "bots": 2, **terms})

        playing, finished = [table(game) for game in GAMES], [table(game) for game in GAMES]
        for party in playing + finished:
            party.post(0, "ready")
        for party in finished:
            party.finish()
        work_off()
        waiting = table("classic", bots=1, visibility="public")
        self._moves = {p.id: {"turn_id": p.snapshot()["turn_id"], "action": p.hints(0)[0]} for p in playing}

        people = [str(user.pk) for user in (self.hero, *night.players[:2])]
        self._by_collection = {
            "tables": [party.id for party in (*playing, *finished, waiting)] + night.tables()[:1],
            "hands": [1],
            "clubs": [club.pk],
            "members": people[1:],
            "applications": [str(applicant.pk)],
            "announcements": [self._post(f"clubs/{club.pk}/announcements/", text="周五见")["id"]],
            "house-rules": list(GAMES),
            "tournaments": [night.id, planned],
            "rounds": [1],
            "users": people,
            "tokens": [token["id"] for token in self._client.get("/api/v1/me/tokens/").json()["results"]][:1],
        }
        self._by_field = {
            "club": [club.pk],
            "user": people,
            "table": night.tables(),
            "seat": [0, 1, 2],
            "hand_number": [1],
            "seconds": [30],
            "amount": [5],
            "reason": ["网络故障"],
            "starts_at": [soon],
            "code": [waiting.snapshot()["code"], slip],
            "invite_code": [club.invite_code],
            "username": [self.hero.username, "newcomer"],
            "password": [PASSWORD],
            "current_password": [PASSWORD],
            "game": list(GAMES),
            "variant": [None],
            "rules": [{"game": game} for game in GAMES],
            "options": [{}],
            **{name: ["王五"] for name in ("name", "display_name", "device_name", "text")},
        }
        self.token = tokens.issue(self.hero)
        self.errands = self._errands_of_hero(night) | _errands_of_a_newcomer(night, waiting.id)
        self._hold_events_in_a_hall(night)
        self._make_friends(make_user, waiting.id)
        self._play_alone(waiting.id)

    def address(self, case, turn):
        """Puts real ids in the path. Successive turns go through all of them."""
        for collection, name in re.findall(r"([\w-]+)/\{(\w+)\}", case.path):
            case.path_parameters[name] = _pick(self._by_collection[collection], turn)

    def fill(self, case, turn):
        """Puts real values in the query and the body."""
        for values in (case.query, case.body):
            if isinstance(values, dict):
                values.pop("cursor", None)
                values |= {name: _pick(self._by_field[name], turn) for name in values if name in self._by_field}
        if isinstance(case.body, dict) and case.body.keys() & {"turn_id", "action"}:
            case.body |= self._moves.get(case.path_parameters["id"], {})

    def _errands_of_hero(self, night):
        club, table, reason = {"club_id": night.club.pk}, night.tables()[0], {"reason": "网络故障"}
        rival = next(seat["user"] for seat in current(table).hand.players if seat["user"] != str(self.hero.pk))
        code = self._post("me/recovery-code/", current_password=PASSWORD)["recovery_code"]
        recovery = {"username": self.hero.username, "recovery_code": code, "password": PASSWORD}
        paused = night.create(starts_at=self._by_field["starts_at"][0], spares="bots", min_players=1).json()["id"]
        night.client(night.add_member()).post(f"/api/v1/tournaments/{paused}/check-in/")
        for ruling in ("start", "pause"):
            self._post(f"tournaments/{paused}/{ruling}/", **reason)
        requests = {
            "auth/recover/": ({}, recovery),
            "clubs/{club_id}/roster/preview/": (club, {"text": "王五"}),
            "clubs/{club_id}/roster/import/": (club, {"text": "王五"}),
            "tables/{table_id}/reports/": ({"table_id": table}, {"user": rival, "reason": "stalling"}),
            "tournaments/{id}/resume/": ({"id": paused}, reason),
            "tournaments/{id}/substitute/": ({"id": night.id}, {"table": table, "seat": 0, "user": None, **reason}),
        }
        return _errands(self.token, requests)

    def _hold_events_in_a_hall(self, night):
        """With real cards and teams: one that is over, one in play, and one that waits for its next round."""
        users, reason = [str(night.add_member().pk) for _ in range(6)], {"reason": "时间到了"}

        def hall(*, rounds, scored):
            event = night.create(venue="cards", rounds=rounds, starts_at=self._by_field["starts_at"][0]).json()["id"]
            team = self._post(f"tournaments/{event}/teams/", name="财务部", users=users)["id"]
            self._post(f"tournaments/{event}/start/", **reason)
            sheets = self._client.get(f"/api/v1/tournaments/{event}/sheets/").json()["results"]
            results = [
                {"table": sheet["id"], "scores": dict(zip(_players_of(sheet), (2, -1, -1), strict=True))}
                for sheet in sheets
            ]
            for result in results[:scored]:
                self._post(f"tournaments/{event}/results/", **result)
            return {"id": event}, team, sheets, results

        over, *_ = hall(rounds=1, scored=2)
        self._post(f"tournaments/{over['id']}/next-round/")
        waiting, _team, _sheets, scored = hall(rounds=2, scored=2)
        playing, team, sheets, results = hall(rounds=2, scored=0)
        group = self._post(f"tournaments/{playing['id']}/apart/", users=users[:2])["id"]
        one, other = (_players_of(sheet)[0] for sheet in sheets)
        self._by_collection["tournaments"] += [playing["id"], over["id"]]
        self._by_collection |= {"teams": [team], "apart": [group], "sheets": [sheets[0]["key"]]}
        self._by_field |= {"round": [1], "users": [users[:2]], "one": [one], "other": [other]}
        report = {"phone": "a" * 16, "user": one, "scores": results[0]["scores"]}
        requests = {
            "sheets/{key}/": ({"key": sheets[0]["key"]}, report),
            "tournaments/{id}/results/": (playing, results[0]),
            "tournaments/{id}/swap/": (playing, {"one": one, "other": other}),
            "tournaments/{id}/clear-result/": (waiting, {"table": scored[0]["table"]}),
            "tournaments/{id}/next-round/": (waiting, {}),
        }
        self.errands |= _errands(self.token, requests)

    def _make_friends(self, make_user, table_id):
        friend, asking, asked = (make_user() for _ in range(3))
        for sender, receiver in ((friend, self.hero), (asking, self.hero), (self.hero, asked)):
            friends.ask(sender, receiver.pk)
        friends.accept(self.hero, friend.pk)
        invitation = {"user": str(friend.pk), "table": table_id}
        self._post("friends/invitations/", **invitation)
        requests = {
            "friends/invitations/": ({}, invitation),
            "friends/requests/accept/": ({}, {"user": str(asking.pk)}),
        }
        self.errands |= _errands(self.token, requests)
        self.errands |= _errands(tokens.issue(friend), {"friends/invitations/accept/": ({}, {"table": table_id})})

    def _play_alone(self, table_id):
        """A daily that is closed, and the puzzles."""
        play_deals(self._post("daily/", game="classic")["id"], 1)
        play_deals(Day.objects.get().par_table_id, 1)
        Day.objects.update(date=(past := today() - timedelta(days=2)))
        close_days()
        self._by_collection["puzzles"] = [puzzle := next(iter(library.by_id()))]
        self._by_field |= {"date": [past.isoformat()], "page": [1], "path": [f"/t/{table_id}/", f"/puzzles/{puzzle}/"]}
        self.errands |= _errands(
            self.token, {"endgames/play/": ({}, {"hands": ["33K", "A2"], "landlord": 0, "turn": 0})}
        )

    def _post(self, path, **body):
        response = self._client.post(f"/api/v1/{path}", body)
        assert response.status_code < 300, response.json()
        return response.json()


def _errands_of_a_newcomer(night, table_id):
    """A plain member who has never played, and has been in a queue long enough to be offered bots."""
    newcomer, confirmed = night.add_member(), {"current_password": PASSWORD}
    newcomer.set_password(PASSWORD)
    newcomer.save()
    night.client(newcomer).post("/api/v1/match/", {"game": "classic"})
    Ticket.objects.update(joined_at=timezone.now() - BOTS_AFTER)
    requests = {
        "clubs/{club_id}/chat/": ({"club_id": night.club.pk}, {"text": "周五见"}),
        "clubs/{club_id}/leave/": ({"club_id": night.club.pk}, {}),
        "match/": ({}, {"game": "chuxiong"}),
        "match/bots/": ({}, {}),
        "me/bot/": ({}, confirmed),
        "me/delete/": ({}, confirmed),
        "tables/{table_id}/chat/": ({"table_id": table_id}, {"preset": "hello"}),
    }
    return _errands(tokens.issue(newcomer), requests)


def _errands(token, requests):
    return {f"POST /api/v1/{path}": Errand(token, *request) for path, request in requests.items()}


def _players_of(sheet):
    return [player["id"] for player in sheet["players"]]


def _pick(values, turn):
    return values[turn % len(values)]
