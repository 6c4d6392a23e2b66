"""A server on loopback that answers as WeChat's documentation says that WeChat does."""

import json
import re
import secrets
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from tests.support.servers import PATIENCE

APPS = {
    app: {"id": f"wx-{app}", "secret": f"secret-of-{app}"}
    for app in ("official_account", "website", "mini_program", "app")
}
BROWSER = "Mozilla/5.0 (Linux; Android 13) Chrome/116.0 Mobile Safari/537.36 MicroMessenger/8.0.49"
_SCOPES = {
    "/connect/oauth2/authorize": ("official_account", "snsapi_userinfo"),
    "/connect/qrconnect": ("website", "snsapi_login"),
}


@dataclass
class Person:
    nickname: str = "阿花🌸"
    is_snapshot: bool = False
    is_silent: bool = False  # they have changed the scope to snsapi_base
    key: str = field(default_factory=lambda: secrets.token_hex(8))


class WeChat:
    def __init__(self):
        self.person = Person()  # who is holding the phone
        self.bound = set(APPS)  # the apps of one Open Platform account; only these give a unionid
        self.faults = {}  # by path: an errcode, or a whole answer as (status, body)
        self.is_awake = threading.Event()
        self.is_awake.set()
        self.asked, self.secrets = [], [pair["secret"] for pair in APPS.values()]
        self._codes, self._used, self._tokens = {}, set(), {}
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.wechat = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.005], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.is_awake.set()
        self._server.shutdown()
        self._server.server_close()

    @property
    def variables(self):
        """The environment of a site that uses this server."""
        pairs = {f"DIZHU_WECHAT_{app}_{part}".upper(): APPS[app][part] for app in APPS for part in ("id", "secret")}
        return pairs | {"DIZHU_WECHAT_STAND_IN": self.url}

    def code(self, app="mini_program", person=None):
        code = self._new_secret()
        self._codes[code] = app, person or self.person
        return code

    def agree(self, url):
        """The address that a person comes back to from the consent page at `url`."""
        parts = urlsplit(url)
        query, (app, scope) = dict(parse_qsl(parts.query)), _SCOPES[parts.path]
        assert list(query) == ["appid", "redirect_uri", "response_type", "scope", "state"]
        assert (query["appid"], query["response_type"], query["scope"]) == (APPS[app]["id"], "code", scope)
        assert re.fullmatch(r"[a-zA-Z0-9]{1,128}", query["state"])
        return f"{query['redirect_uri']}?code={self.code(app)}&state={query['state']}"

    def answer(self, path, query):
        if path in self.faults:
            return _error(self.faults[path])
        if path == "/sns/userinfo":
            app, person = self._tokens[query["access_token"]]
            profile = self._ids(app, person) | {"nickname": person.nickname, "sex": 0, "privilege": []}
            return _error(48001) if person.is_silent else profile
        return self._exchange(query, is_mini_program=path == "/sns/jscode2session")

    def _exchange(self, query, *, is_mini_program):
        code = query.get("js_code" if is_mini_program else "code")
        app, person = self._codes.get(code, (None, None))
        if {"id": query["appid"], "secret": query["secret"]} not in APPS.values():
            return _error(40125)
        if app is None or APPS[app]["id"] != query["appid"] or is_mini_program != (app == "mini_program"):
            return _error(40029)
        if code in self._used:
            return _error(40163)
        self._used.add(code)
        if is_mini_program:
            return self._ids(app, person) | {"session_key": self._new_secret()}
        self._tokens[token := self._new_secret()] = app, person
        tokens = {"access_token": token, "expires_in": 7200, "refresh_token": self._new_secret()}
        if person.is_silent:
            return tokens | {"openid": self._ids(app, person)["openid"], "scope": "snsapi_base"}
        tokens["scope"] = "snsapi_login" if app == "website" else "snsapi_userinfo"
        return self._ids(app, person) | tokens | ({"is_snapshotuser": 1} if person.is_snapshot else {})

    def _ids(self, app, person):
        return {"openid": f"o-{app}-{person.key}"} | ({"unionid": f"u-{person.key}"} if app in self.bound else {})

    def _new_secret(self):
        self.secrets.append(secret := secrets.token_hex(16))
        return secret


def _error(errcode):
    return {"errcode": errcode, "errmsg": "it failed, rid: 1"}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        wechat, (_, _, path, query, _) = self.server.wechat, urlsplit(self.path)
        if path in _SCOPES:
            page = f'<link rel="icon" href="data:,"><a href="{wechat.agree(self.path)}">Allow</a>'
            self._send(200, page.encode(), "text/html")
            return
        wechat.asked.append(path)
        wechat.is_awake.wait(PATIENCE)
        if isinstance(fault := wechat.faults.get(path), tuple):
            self._send(*fault)
        else:
            self._send(200, json.dumps(wechat.answer(path, dict(parse_qsl(query))), ensure_ascii=False).encode())

    def log_message(self, *_):
        pass

    def _send(self, status, body, content_type="text/plain"):
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        with suppress(ConnectionError):  # the site has given up waiting
            self.end_headers()
            self.wfile.write(body)
