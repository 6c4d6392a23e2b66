"""Schemathesis sends every operation valid and invalid requests. DIZHU_FUZZ_EXAMPLES and DIZHU_FUZZ_SEED widen it."""

import os

import hypothesis
import pytest
import schemathesis
from django.core import signals
from django.core.cache import cache
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, transaction
from hypothesis.errors import Unsatisfiable
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.core.control import SkipTest
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi import checks

from tests.system.api.world import World

EXAMPLES = int(os.environ.get("DIZHU_FUZZ_EXAMPLES", 3))
SEED = int(os.environ.get("DIZHU_FUZZ_SEED", 1))
TURNS_WITH_REAL_VALUES = 6
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture
def world(plan_night, make_user, api_client):
    return World(plan_night(players=5), make_user, api_client)


@pytest.fixture
def schema(world):
    """The real application, on one connection, so that each request can be undone."""
    site = get_wsgi_application()

    def from_loopback(environ, start_response):
        return site({"REMOTE_ADDR": "127.0.0.1", **environ}, start_response)  # limits refuse a caller with no address

    hooks = (signals.request_started, signals.request_finished)
    for signal in hooks:
        signal.disconnect(close_old_connections)
    yield schemathesis.openapi.from_wsgi("/api/v1/schema/", from_loopback)
    for signal in hooks:
        signal.connect(close_old_connections)


def generated(operation, mode):
    cases = []

    @hypothesis.seed(SEED)
    @hypothesis.settings(
        max_examples=EXAMPLES,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
        database=None,
        deadline=None,
    )
    @hypothesis.given(operation.as_strategy(generation_mode=mode))
    def collect(case):
        cases.append(case)

    try:
        collect()
    except (Unsatisfiable, SkipTest):
        assert mode is GenerationMode.NEGATIVE  # an operation that takes nothing cannot be sent it wrong
    return cases


def requests_for(operation, world):
    """As generated; then at real addresses; and the valid ones also with real values."""
    valid, invalid = generated(operation, GenerationMode.POSITIVE), generated(operation, GenerationMode.NEGATIVE)
    for turn, case in enumerate(valid + invalid):
        if "{" in case.path and turn % 3 == 1:
            yield case
        world.address(case, turn)
        yield case
    for turn in range(TURNS_WITH_REAL_VALUES if "{" in operation.path else len(valid)):
        case = valid[turn // 2 % len(valid)]
        world.address(case, turn)
        world.fill(case, turn)
        yield case


def send(case, token):
    cache.clear()  # of limits
    with transaction.atomic():
        response = case.call(headers={"Authorization": f"Bearer {token}"})
        transaction.set_rollback(True)
    return response


@pytest.mark.slow
def test_answers_that_chance_does_not_reach_are_as_the_schema_describes(schema, world):
    for label, (token, path_parameters, body) in world.errands.items():
        operation = schema.find_operation_by_label(label)
        case = operation.Case(path_parameters=path_parameters, body=body, media_type="application/json")
        response = send(case, token)
        assert response.status_code < 300, (label, response.json())
        case.validate_response(response, checks=CHECKS)


@pytest.mark.slow
def test_no_request_gets_a_server_error_or_an_answer_that_the_schema_does_not_describe(schema, world):
    operations = [result.ok() for result in schema.get_all_operations()]
    faults, served = {}, set()

    for operation in operations:
        for case in requests_for(operation, world):
            response = send(case, world.token)
            if response.status_code < 300:
                served.add(operation.label)
            try:
                case.validate_response(response, checks=CHECKS)
            except FailureGroup as failures:
                faults[operation.label] = f"{failures.message}\n{case.as_curl_command()}"

    assert not faults, "\n\n".join(f"{label}: {fault}" for label, fault in faults.items())
    unserved = {operation.label for operation in operations} - served - world.errands.keys()
    assert {label for label in unserved if label.startswith("GET")} == set()
    assert len(unserved) < len(operations) / 8, sorted(unserved)
