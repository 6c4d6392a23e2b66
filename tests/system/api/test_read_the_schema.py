import json
import re

import pytest
from django.core.management import call_command
from jsonschema import Draft202012Validator

from config.openapi.components import parts_of
from config.openapi.views import document
from engine.catalog import GAMES
from tests.support.tasks import work_off

VARIANTS = [
    pytest.param(
        {"game": name, game.variant_option: value}, id=f"{name}-{value}", marks=pytest.mark.slow if place else ()
    )
    for name, game in GAMES.items()
    for place, value in enumerate(game.variants)
]


@pytest.fixture(scope="module")
def schema():
    return json.loads(document())


def operations(schema):
    return [(method, path, operation) for path, item in schema["paths"].items() for method, operation in item.items()]


def closed(schema):
    """The schema, refusing any field that it does not describe."""
    if isinstance(schema, list):
        return [closed(item) for item in schema]
    if not isinstance(schema, dict) or "allOf" in schema:
        return schema
    inner = {key: closed(value) for key, value in schema.items()}
    return {"additionalProperties": False, **inner} if "properties" in schema else inner


def validator(schema, component):
    return Draft202012Validator({"$ref": f"#/components/schemas/{component}", "components": schema["components"]})


def test_the_schema_is_valid_and_is_made_without_a_warning(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yaml")

    assert (tmp_path / "schema.yaml").read_text("utf-8").startswith("openapi: 3.1")


def test_a_stranger_can_fetch_it(client):
    assert client.get("/api/v1/schema/").json()["info"]["title"] == "Dizhu"


def test_every_reference_leads_somewhere(schema):
    references = set(re.findall(r'"#/components/(\w+)/(\w+)"', document().decode()))

    assert {name for kind, name in references if name not in schema["components"][kind]} == set()


def test_every_operation_has_an_answer_and_errors(schema):
    for method, path, operation in operations(schema):
        assert {"400", "404", "429"} <= set(operation["responses"]), (method, path)
        assert min(operation["responses"]).startswith("2"), (method, path)


def fields(schema):
    """Every property and parameter, by a name that says where it is."""
    schemas = dict(schema["components"]["schemas"])
    for _method, _path, operation in operations(schema):
        name = operation["operationId"]
        yield from ((f"{name}.{each['name']}", each) for each in operation.get("parameters", ()))
        for part, body in [("request", operation.get("requestBody", {})), *operation["responses"].items()]:
            schemas |= {f"{name}.{part}": content["schema"] for content in body.get("content", {}).values()}
    for name, described in schemas.items():
        for part in parts_of(described):
            yield from ((f"{name}.{key}", field) for key, field in part.get("properties", {}).items())


def test_every_field_and_parameter_is_described(schema):
    texts = {name: field.get("description", "") for name, field in fields(schema)}

    assert {"ClassicView.to_beat", "tables_retrieve.id", "RecordPage.results"} <= texts.keys()
    assert [name for name, text in texts.items() if not text or text.startswith("Default:")] == []


def test_every_operation_says_what_it_does(schema):
    silent = [each["operationId"] for _, _, each in operations(schema) if not {"summary", "description"} & each.keys()]

    assert silent == []


def test_every_status_phase_and_the_like_is_a_named_enum(schema):
    closed_sets = ("status", "phase", "kind", "role", "state", "shape", "bot", "bot_level", "visibility", "game")
    components = schema["components"]["schemas"]

    def is_closed(field):
        parts = list(parts_of(field.get("schema", field)))
        return not any(part.get("type") in ("string", ["string", "null"]) and "const" not in part for part in parts)

    assert [name for name, field in fields(schema) if name.split(".")[-1] in closed_sets and not is_closed(field)] == []
    assert [name for name, field in fields(schema) if any("enum" in part for part in parts_of(field))] == []
    assert components["TableStatus"] == {"type": "string", "enum": ["waiting", "playing", "finished"]}


@pytest.mark.parametrize(
    ("union", "tag"), [("View", "game"), ("Rules", "game"), ("Action", "type"), ("RecordedAction", "type")]
)
def test_one_field_tells_the_members_of_a_union_apart(schema, union, tag):
    components = schema["components"]["schemas"]
    members = [member["$ref"] for member in components[union]["oneOf"]]
    mapping = {components[member.rpartition("/")[2]]["properties"][tag]["const"]: member for member in members}

    assert len(mapping) == len(members) > 1
    assert components[union]["discriminator"] == {"propertyName": tag, "mapping": mapping}


def test_every_write_can_be_made_by_post(schema):
    assert [path for path, methods in schema["paths"].items() if set(methods) - {"get"} and "post" not in methods] == []


@pytest.mark.parametrize("rules", VARIANTS)
def test_it_describes_every_field_of_a_whole_hand(schema, party, rules):
    strict = closed(schema)
    game = GAMES[rules["game"]]
    seats = game.seats(game.rules_type(**{game.variant_option: rules[game.variant_option]}))
    table = party(people=1, bots=seats - 1, rules=rules)
    work_off()
    while (snapshot := table.snapshot())["status"] != "finished":
        validator(strict, "Snapshot").validate(snapshot)
        validator(strict, f"{game.name.title()}View").validate(snapshot["view"])
        validator(strict, "Hints").validate({"actions": table.hints(0)[:3]})
        table.step()
        work_off()

    validator(strict, "Snapshot").validate(snapshot)
    record = table.records()[-1]
    validator(strict, "Record").validate(record)
    assert set(record) == set(schema["components"]["schemas"]["Record"]["properties"])


@pytest.mark.parametrize(
    ("component", "value"),
    [
        ("Action", {"type": "play", "cards": ["1s"]}),
        ("ClassicAction", {"type": "bid", "value": 80}),
        ("Rules", {"game": "chuxiong", "players": 6}),
        ("Action", {"type": "bid", "value": "high"}),
        ("RecordedAction", {"type": "pass"}),
        ("View", {"phase": "play"}),
    ],
)
def test_it_is_exact_enough_to_refuse_nonsense(schema, component, value):
    assert not validator(schema, component).is_valid(value)
