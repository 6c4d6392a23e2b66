"""Uses a real server through `dizhu_client`, which the test has generated."""

import sys
from io import BytesIO
from uuid import uuid4

import attrs
from dizhu_client import AuthenticatedClient, Client, models
from dizhu_client.api.auth import auth_register_create
from dizhu_client.api.clubs import clubs_calendar_ics_retrieve, clubs_create, clubs_roster_preview_create
from dizhu_client.api.tables import (
    games_retrieve,
    tables_actions_create,
    tables_against_bots_create,
    tables_hands_list,
    tables_hints_retrieve,
    tables_retrieve,
)
from dizhu_client.types import File


def is_typed(value):
    """The client leaves a plain dict where an object fits no member of a union."""
    if attrs.has(type(value)):
        return all(is_typed(getattr(value, field.name)) for field in attrs.fields(type(value)) if field.init)
    return all(map(is_typed, value)) if isinstance(value, list) else not isinstance(value, dict)


def play(client, view_class, **terms):
    request = models.BotGameRequest(hands=1, clock=600, bot_level=models.BotLevel.NORMAL, **terms)
    table, made = tables_against_bots_create.sync(client=client, body=request), []
    while table.status is not models.TableStatus.FINISHED:
        assert isinstance(table.view, view_class), table.view
        if table.seat in table.view.turn:
            offered = getattr(table.view, "choices", None)  # the boldest, so that the hand is not dealt again
            action = offered[-1] if offered else tables_hints_retrieve.sync(table.id, client=client).actions[0]
            move = models.ActionRequest(id=uuid4().hex, turn_id=table.turn_id, action=action)
            made.append(action.to_dict())
            table = tables_actions_create.sync(table.id, client=client, body=move)
        else:
            table = tables_retrieve.sync(table.id, client=client, after=table.version)
        assert isinstance(table, models.Snapshot), table
        assert is_typed(table), table

    records = tables_hands_list.sync(table.id, client=client).results
    assert is_typed(records), records
    recorded = [action.to_dict() for record in records for action in record.actions if action.seat == table.seat]
    assert [action["type"] for action in recorded] == [action["type"] for action in made]
    assert records[-1].scores == table.totals
    print(table.rules.game, table.id)  # noqa: T201
    return table


def use_the_rest(client, finished):
    late = models.ActionRequest(id="late", turn_id=finished.turn_id, action=models.PassAction())
    assert isinstance(tables_actions_create.sync(finished.id, client=client, body=late), models.Error)

    club = clubs_create.sync(client=client, body=models.NewClubRequest(name="周五牌友会"))
    assert club.role is models.ClubRole.OWNER
    assert clubs_calendar_ics_retrieve.sync(club.id, client=client).startswith("BEGIN:VCALENDAR")
    file = File(BytesIO("张三\n李四".encode()), "名单.txt")
    for roster in (models.RosterRequest(text="张三\n李四"), models.RosterUpload(file=file)):
        preview = clubs_roster_preview_create.sync(club.id, client=client, body=roster)
        assert [row.name for row in preview.rows] == ["张三", "李四"]


def meet_a_later_version(table):
    later = table.to_dict() | {"status": "adjourned", "weather": "rain"}
    later["view"]["phase"] = "intermission"
    read = models.Snapshot.from_dict(later)
    assert (read.status, read.view.phase, read["weather"]) == ("adjourned", "intermission", "rain")
    assert models.ChuxiongRules.from_dict({"game": "chuxiong", "players": 6}).players == 6


def main(url):
    stranger = Client(url)
    games = games_retrieve.sync(client=stranger).results
    assert [game.name for game in games] == [models.GameName.CLASSIC, models.GameName.CHUXIONG]
    account = models.RegisterRequest(username=f"bot{uuid4().hex[:8]}", password="three kings and a pair")
    client = AuthenticatedClient(url, auth_register_create.sync(client=stranger, body=account).token)

    classic = play(client, models.ClassicView, rules=models.ClassicRules(), preset="happy")
    assert classic.rules.bidding is models.ClassicBidding.ROB  # no default was sent to override the preset
    play(client, models.ChuxiongView, rules=models.ChuxiongRules(players=models.ChuxiongPlayers.VALUE_4))
    use_the_rest(client, classic)
    meet_a_later_version(classic)


if __name__ == "__main__":
    main(sys.argv[1])
