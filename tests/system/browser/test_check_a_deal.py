"""A browser adds its randomness, remembers what it saw, and is not fooled by a record that says otherwise."""

import hashlib
import hmac
from random import Random

import pytest
from playwright.sync_api import expect

from engine.proof import prove, shuffle_key
from engine.record import decode_rules, encode
from tests.support.servers import eventually

MOUNT = """async ([folder, table, dealNumber, record]) => {
  const { mountProof } = await import(`${folder}/panel.js`);
  const parent = document.createElement("div");
  mountProof(parent, { table, dealNumber, record });
  return parent.firstChild.dataset.verdict;
}"""
HASH = """async ([folder, pairs]) => {
  const { sha256, hmac } = await import(`${folder}/sha256.js`);
  const { fromHex, toHex } = await import(`${folder}/bytes.js`);
  return pairs.map((pair) => pair.map(fromHex)).map(([key, text]) => [sha256(text), hmac(key, text)].map(toHex));
}"""
SEE_502_DEALS = """async ([folder]) => {
  const { note, recall } = await import(`${folder}/sightings.js`);
  for (let deal = 1; deal <= 502; deal++) note({ table: "t", deal, commitment: `${deal}`, early: true });
  return [2, 3, 502].map((deal) => recall("t", deal) !== null);
}"""
LOAD_CATALOG = """([folder]) => new Promise((onload) => document.head.append(
  Object.assign(document.createElement("script"), { src: `${folder}/../../site/catalog.zh-hans.js`, onload })))"""
OTHER = "07" * 32


@pytest.fixture
def phone(new_phone):
    """As on plain HTTP, though browsers trust the loopback address."""
    phone = new_phone()
    phone.context.add_init_script("delete Crypto.prototype.subtle")
    return phone


def dealt_from(rules, seed, randomness):
    """A deal and a proof that agree with each other."""
    game, decoded = decode_rules(rules)
    return encode({"deal": game.deal(decoded, shuffle_key(seed, randomness), 0), "proof": prove(seed, randomness)})


def run(phone, script, *arguments):
    """The script is first given the address of the modules, which holds a fingerprint."""
    sheet = phone.page.locator("link[href$='/site/site.css']").get_attribute("href")
    return phone.page.evaluate(script, [sheet.replace("site/site.css", "tables/proof"), *arguments])


def verdict(phone, record, table="", deal_number=1):
    return run(phone, MOUNT, table, deal_number, record)


def released(phone, table_id):
    return phone.context.request.get(f"/api/v1/tables/{table_id}/hands/").json()["results"]


def play_by_itself(phone):
    """The record of the table's first deal."""
    table_id = phone.table.id
    phone.tap("托管")
    return eventually(lambda: released(phone, table_id), 120)[0]


def open_verdict(phone, table_id, expected):
    phone.page.goto(f"/t/{table_id}/hands/1/")
    expect(phone.page.locator(".proof")).to_have_attribute("data-verdict", expected)


def test_the_pages_hashes_and_shuffles_are_the_servers(phone):
    phone.page.goto("/")
    run(phone, LOAD_CATALOG)
    random = Random(1)
    pairs = [(random.randbytes(length), random.randbytes(length)) for length in range(200)]
    assert run(phone, HASH, [[key.hex(), text.hex()] for key, text in pairs]) == [
        [hashlib.sha256(text).hexdigest(), hmac.digest(key, text, "sha256").hex()] for key, text in pairs
    ]

    modes = [{"game": "classic", "mode": mode} for mode in ("full", "speed", "swap", "swap", "swap")]
    modes += [{"game": "classic", "wild": True}] * 3
    for rules in [*modes, *({"game": "chuxiong", "players": players} for players in (3, 4, 5))]:
        record = dealt_from(rules, random.randbytes(32).hex(), [OTHER, *[None] * (rules.get("players", 3) - 2), OTHER])
        assert verdict(phone, record) == "unseen"
        if record["deal"].get("swap_direction"):
            record["deal"]["swap_direction"] *= -1
        elif wild := record["deal"].get("wild"):
            record["deal"]["wild"] = "4" if wild == "3" else "3"
        else:
            record["deal"]["hands"].reverse()
        assert verdict(phone, record) == "wrong_deal"


@pytest.mark.slow
def test_a_rooms_deal_is_verified_and_each_forgery_is_caught(phone):
    phone.create_room("经典斗地主", "极速")
    table_id = phone.table.id
    phone.table.wait_until_randomness_is_added()
    phone.tap("机器人补位")
    phone.tap("准备")
    record = play_by_itself(phone)
    open_verdict(phone, table_id, "verified")
    phone.page.locator("#open-proof").tap()
    expect(phone.page.get_by_text("发牌公平，本机已验证")).to_be_visible()
    phone.screenshot("proof")
    phone.page.get_by_text("验证详情").tap()
    expect(phone.page.locator(".proof-match")).to_have_count(2)
    phone.screenshot("proof-details")

    rules, proof = record["rules"], record["proof"]
    seed, (own, _, _) = proof["seed"], proof["randomness"]
    forgeries = {
        "wrong_deal": {"deal": dealt_from(rules, OTHER, [None] * 3)["deal"]},
        "broken_commitment": {"proof": proof | {"seed": OTHER}},
        "other_commitment": dealt_from(rules, OTHER, [own, None, None]),
        "randomness_dropped": dealt_from(rules, seed, [OTHER, None, None]),
        "bot_randomness": dealt_from(rules, seed, [own, None, OTHER]),
        "unreadable": {"proof": None},
    }
    for expected, forgery in forgeries.items():
        assert verdict(phone, record | forgery, table_id) == expected
    assert verdict(phone, record | {"proof": proof | {"randomness": "x"}}, table_id) == "unreadable"

    phone.page.evaluate("localStorage.setItem('dizhu.sightings', '{damaged')")
    open_verdict(phone, table_id, "unseen")


def test_one_tap_against_bots_has_the_players_randomness_in_its_first_deal(phone):
    with phone.page.expect_event("requestfinished", lambda request: "/deals/opening/" in request.url):
        phone.choose("极速")
    phone.page.locator("#start").tap()
    phone.table.wait_until_randomness_is_added()
    table_id = phone.table.id
    play_by_itself(phone)
    open_verdict(phone, table_id, "verified")


@pytest.mark.slow
def test_a_rematch_that_starts_at_once_has_it_too(phone):
    client = phone.server.register()
    table_id = client.post("tables/", rules={"game": "chuxiong"}, hands=1, clock=600, bots=2)["id"]
    client.post(f"tables/{table_id}/ready/")
    phone.log_in_as(client)
    phone.table.open(table_id)
    phone.table.wait_until_randomness_is_added()
    assert verdict(phone, play_by_itself(phone), table_id) == "seen_late"

    phone.page.locator("#again").tap()
    phone.page.wait_for_url(lambda url: table_id not in url)
    rematch = phone.table.id
    assert verdict(phone, play_by_itself(phone), rematch) == "verified"


def test_a_browser_remembers_only_so_many_deals(phone):
    phone.page.goto("/")
    assert run(phone, SEE_502_DEALS) == [False, True, True]
