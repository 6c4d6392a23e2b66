"""A site with something of everything and a person of every rank, where all that people typed is hostile."""

import json
import pkgutil
import re
from datetime import timedelta
from importlib import import_module
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.contrib.contenttypes.models import ContentType
from django.core.cache import cache
from django.db import connection, transaction
from django.http import SimpleCookie
from django.test import Client
from django.utils import timezone
from knox.models import AuthToken

from accounts.clubs.models import Application
from accounts.clubs.services import clubs, members
from accounts.clubs.services.clubs import create_club
from accounts.clubs.services.members import add_member
from accounts.models import Sanction
from accounts.sanctions import services
from accounts.site.models import AuditEntry
from accounts.site.services import change_settings
from tables.models import LedgerEntry, Table
from tables.moderation.models import Finding
from tests.support.party import Party
from tests.system.security import rights

NAME = "=1\"'><x-name>{{7|add:7}};,\\"
TEXT = "=1\"'></textarea></script><x-text>\r\nEND:VEVENT\r\nX-Forged: 1"
PASSWORD = "three kings and a pair"
_CSRF_TOKEN = "a" * 32
_WRITE = re.compile(r'(?:INSERT (?:OR IGNORE )?INTO|UPDATE|DELETE FROM) "(?!django_session|knox_)(\w+)"')


class World:
    """`rival` owns another club. `player` is a member and the host of the tables; `member` sits at none.

    `other`, `deputy` (an organiser), `entrant`, `applicant` and `imported` are only ever acted on.
    """

    def __init__(self, plan_night, make_user, api_client):
        self.api_client, self._client = api_client, Client(enforce_csrf_checks=True, raise_request_exception=False)
        self.make_user = lambda **rank: make_user(password=PASSWORD, display_name=NAME, **rank)
        self.night = plan_night(name=NAME)
        self.club, self.names = self.night.club, {}
        change_settings(None, name=NAME[:20], announcement=TEXT, terms=TEXT, icp_number=NAME)
        self._gather_people()
        self._run_the_club()
        self._hold_tournaments()
        self._open_tables()
        self._moderate()
        for feature in pkgutil.iter_modules(rights.__path__, f"{rights.__name__}."):
            import_module(feature.name).furnish(self)
        self._log_in()

    def address(self, template):
        return template.format_map(self.names)

    def credentials(self, who, *, cookie):
        if who == "anonymous":
            return {}
        return {"Cookie": f"sessionid={self._sessions[who]}"} if cookie else {"Authorization": self._bearers[who]}

    def ask(self, who, method, template, *, cookie=False, csrf=True, content_type=None, body=None, **headers):
        """Pages get a cookie and a form, the API a token and JSON. All is then undone; `response.wrote` names it."""
        url = self.address(template)
        is_api = url.startswith("/api/")
        fields = {**self._fields(who), **dict(parse_qsl(urlsplit(url).query))}
        if body is None:
            body = "" if method == "GET" else json.dumps(fields) if is_api else urlencode(fields)
        content_type = content_type or ("application/json" if is_api else "application/x-www-form-urlencoded")
        headers |= self.credentials(who, cookie=cookie or not is_api) | ({"X-CSRFToken": _CSRF_TOKEN} if csrf else {})
        self._client.cookies = SimpleCookie(f"csrftoken={_CSRF_TOKEN}; django_language=en; {headers.pop('Cookie', '')}")
        wrote = set()

        def note_writes(execute, sql, *arguments):
            wrote.update(_WRITE.findall(sql))
            return execute(sql, *arguments)

        cache.clear()
        with transaction.atomic(), connection.execute_wrapper(note_writes):
            response = self._client.generic(method, url, body, content_type, headers=headers)
            response.body = response.getvalue()
            transaction.set_rollback(True)
        response.wrote = wrote
        return response

    def _fields(self, who):
        """Enough to make sense to any route, so that none turns a person away merely for what they sent."""
        return {
            "username": self.people[who].username if who in self.people else "newcomer",
            "password": PASSWORD,
            "invite_code": self.club.invite_code,
            "name": "周五",
            "text": "张三",
            "user": str(self.names["other"]),
            "reason": "abuse",
            "game": "classic",
            "rules": {"game": "classic"},
            "starts_at": self._tomorrow,
            "id": "1",
            "turn_id": "1",
            "action": {"type": "pass"},
            "commitment": "0" * 64,
            "randomness": "0" * 64,
            "table": self.names["nights_table"],
            **dict.fromkeys(["seat", "seconds", "hand_number", "amount"], 1),
        }

    def _gather_people(self):
        self.people = {name: self.make_user() for name in ("outsider", "rival", "organiser", "player", "member")}
        self.people |= {
            "owner": self.night.organiser,
            "moderator": self.make_user(is_moderator=True),
            "staff": self.make_user(is_staff=True),
            "admin": self.make_user(is_staff=True, is_superuser=True),
        }
        self.others = {name: self.make_user() for name in ("other", "deputy", "applicant")}
        self.names |= {name: user.pk for name, user in self.others.items()}

    def _run_the_club(self):
        club, people = self.club, self.people | self.others
        for name in ("organiser", "player", "member", "other", "deputy"):
            add_member(club, people[name])
        for name in ("organiser", "deputy"):
            members.promote(club, people["owner"], people[name].pk)
        Application.objects.create(club=club, user=people["applicant"], note=TEXT)
        self.post("owner", f"clubs/{club.pk}/settings/", name=NAME, description=TEXT)
        self.post("owner", f"clubs/{club.pk}/roster/import/", text=f"姓名\t备注\n{NAME}2\t<x-text>")
        self.post("owner", f"clubs/{club.pk}/chat/", text=TEXT)
        slip = self.post("owner", f"clubs/{club.pk}/roster/slips/")["slips"][0]
        self.names |= {
            "club": club.pk,
            "rivals_club": create_club(people["rival"], "隔壁").pk,
            "invitation": club.invite_code,
            "announcement": clubs.announce(club, people["owner"], TEXT).pk,
            "slip": slip["code"],
            "imported": slip["user"],
        }

    def _hold_tournaments(self):
        night, entrants = self.night, [self.make_user() for _ in range(3)]
        for entrant in entrants:
            add_member(self.club, entrant)
        night.check_in(*entrants)
        night.wait(night.LEAD)
        night.play_round()
        night.do("correct-score", user=str(entrants[0].pk), amount=1, reason=TEXT)
        self._tomorrow = (timezone.now() + timedelta(days=1)).isoformat()
        festival = night.create(self.people["admin"], club=None, starts_at=self._tomorrow).json()["id"]
        self.names |= {
            "night": night.id,
            "nights_table": night.tables()[0],
            "entrant": entrants[0].pk,
            "festival": festival,
        }

    def _open_tables(self):
        player, three = self.people["player"], [self.people["player"], self.others["other"], self.others["deputy"]]

        def table(users, *, start=True, **terms):
            party = Party(users, self.api_client, rules={"game": "classic"}, hands=1, **terms)
            for seat in range(len(users) if start else 0):
                party.post(seat, "ready")
            return party

        finished = table(three, club=self.club.pk)
        assert finished.post(1, "chat", text=TEXT).status_code == 201
        finished.finish()
        assert finished.post(0, "hands/1/review").status_code < 300
        tables = {
            "finished": finished,
            "playing": table(three, club=self.club.pk),
            "waiting": table([player], start=False, club=self.club.pk),
            "open": table([player], start=False, visibility="public"),
            "practice": table([player], bots=2),
        }
        self.names |= {name: party.id for name, party in tables.items()}
        self.names |= {f"{name}_code": tables[name].row.code for name in ("waiting", "open")}
        self.names |= {
            "hand": finished.hand.pk,
            "ledger_entry": LedgerEntry.objects.filter(hand=finished.hand).first().pk,
            "table_kind": ContentType.objects.get_for_model(Table).pk,
        }

    def _moderate(self):
        other, complaint = self.others["other"], {"user": str(self.names["other"]), "reason": "abuse", "comment": TEXT}
        for name, table in (("report", "finished"), ("live_report", "playing")):
            self.names[name] = self.post("player", f"tables/{self.names[table]}/reports/", **complaint)["id"]
        sign = dict.fromkeys(["sample", "observed", "expected", "strength"], 1)
        self.names |= {
            "finding": Finding.objects.create(kind="flow", first=other, second=self.others["deputy"], **sign).pk,
            "sanction": services.impose(self.people["moderator"], other, kind=Sanction.Kind.MUTE, reason=TEXT).pk,
            "audit_entry": AuditEntry.objects.latest("pk").pk,
        }

    def _log_in(self):
        self._sessions, self._bearers = {}, {}
        for name, user in self.people.items():
            browser = Client()
            browser.force_login(user)
            self._sessions[name] = browser.session.session_key
            self._bearers[name] = f"Bearer {AuthToken.objects.create(user)[1]}"
        self.names["owners_token"] = self.night.client().get("/api/v1/me/tokens/").json()["results"][0]["id"]

    def post(self, who, path, **body):
        response = self.night.client(self.people[who]).post(f"/api/v1/{path}", body)
        assert response.status_code < 300, response.json()
        return response.json()
