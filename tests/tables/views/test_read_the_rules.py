"""The rules pages, and the engine's verdict on each example that they picture."""

import re
from html import unescape
from itertools import combinations, pairwise

import pytest
from django.template import Context, Template
from django.test import Client
from django.urls import reverse
from django.utils.html import strip_tags
from msgspec.structs import asdict, replace

from engine.catalog import GAMES
from engine.chuxiong import CHUXIONG
from engine.chuxiong.rules import PACK, ChuxiongRules, Payouts
from engine.chuxiong.tricks import read_lead
from engine.chuxiong.units import TRUMPS, order_for
from engine.classic import CLASSIC
from engine.classic.ranks import ranks_of
from engine.classic.shapes import SHAPES, read
from engine.errors import IllegalAction, Malformed
from engine.record import decode_action, encode
from tables.templatetags.tables import rules_url
from tables.wording import describe
from tests.engine.chuxiong import positions as chuxiong
from tests.engine.classic import positions as classic
from tests.engine.playouts import SETUPS

pytestmark = pytest.mark.django_db


def marked(game, attribute):
    """(the attribute's value, the HTML inside) for each element that has `data-ATTRIBUTE`."""
    page = Client().get(reverse("tables:rules", args=[game])).text
    found = re.findall(rf'<(figure|table) [^>]*data-{attribute}="([^"]*)">(.*?)</\1>', page, re.DOTALL)
    return [(value, html) for _tag, value, html in found]


def example(game, name):
    return dict(marked(game, "example"))[name]


def fans(html):
    card = re.compile(r'data-rank="(.)"(?: data-suit="(.)")?')
    return [" ".join(map("".join, card.findall(fan))) for fan in html.split('class="fan"')[1:]]


def last_column(html):
    return [int(text.replace("−", "-")) for text in re.findall(r"([+−]?\d+)</td></tr>", html)]


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_its_page_in_both_languages(client, settings, game):
    address = reverse("tables:rules", args=[game])
    chinese = client.get(address).text
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = "en"
    english = client.get(address).text
    assert f'href="{address}" aria-current="page"' in chinese
    assert "本站裁定" in chinese
    assert "Our rulings" in english
    assert not re.search(
        "[a-z]{3}", strip_tags(chinese.partition("<article")[2].partition(">")[2].partition("</article")[0])
    )


def test_a_fan_of_cards_can_be_read_aloud():
    assert Template('{% load tables %}{% cards "Ts X" %}').render(Context()) == (
        '<span class="fan" role="img" aria-label="♠10 小王">'
        '<span class="card" data-rank="T" data-suit="s"></span><span class="card" data-rank="X"></span></span>'
    )


def test_every_classic_shape_is_pictured_and_is_what_it_is_called():
    pictures = marked("classic", "shape")
    assert {code for code, _ in pictures} == {"", *(shape.code for shape in SHAPES)}
    for code, html in pictures:
        cards = tuple(fans(html)[0].split())
        combo = read(cards)
        assert len(set(cards)) == len(cards)
        assert (combo.shape.code if combo else "") == code


def test_the_classic_order_runs_from_highest_to_lowest():
    ranks = [ranks_of((card,))[0] for card in fans(example("classic", "order"))[0].split()]
    assert len(ranks) == 15
    assert all(higher > lower for higher, lower in pairwise(ranks))


def test_the_pictured_play_beats_the_other():
    higher, lower = (classic.text_of(fan.split()) for fan in fans(example("classic", "beats")))
    state = classic.played(classic.playing(lower + "4", higher, "5"), f"{lower} {higher}")
    assert CLASSIC.outcome(state).headline.code == "farmers_won"


def test_the_classic_worked_example_is_the_engines_score():
    state = classic.playing("355556", "47", "89", bid=3, doubles=(False, True, False), doubling=True)
    landlord, *farmers = CLASSIC.outcome(classic.played(state, "3 4 pass 5555 pass pass 6")).scores
    assert last_column(example("classic", "score")) == [*farmers, landlord]


def test_the_happy_worked_example_is_the_engines_score():
    state = classic.said(classic.dealt(bidding="rob", raises="everyone"), "call rob pass rob x2 x4 x1")
    state = replace(state, hands=tuple(map(classic.cards, ("3A", "47", "89"))))
    landlord, *farmers = CLASSIC.outcome(classic.played(state, "3 4 pass A")).scores
    assert last_column(example("classic", "happy")) == [*farmers, landlord]


def lead_with_wild_fives(html, stands_for, *, keeping=()):
    """The state after the landlord has led the pictured cards. Seat 1 and seat 2 hold one card each."""
    cards = tuple(fans(html)[0].split())
    state = replace(classic.playing("4", "6", "6", wild="5"), hands=((*cards, *keeping), ("6s",), ("6h",)))
    return CLASSIC.apply(state, 0, decode_action(CLASSIC, {"type": "play", "cards": cards, "as": stands_for}))


def test_each_pictured_play_with_wild_cards_is_what_it_is_called():
    pictures = marked("classic", "wild")
    assert len(pictures) == 5
    for claim, html in pictures:
        shape, *stands_for = claim.split()
        if shape == "refused":
            with pytest.raises((IllegalAction, Malformed)):
                lead_with_wild_fives(html, stands_for)
        else:
            assert classic.screen(lead_with_wild_fives(html, stands_for, keeping=["4s"]), 1).to_beat.shape == shape


def test_each_pictured_bomb_multiplies_as_it_says():
    pictures = marked("classic", "bomb")
    assert len(pictures) == 4
    for claim, html in pictures:
        factor, *stands_for = claim.split()
        own_ranks = ["5"] * fans(html)[0].count("5")
        spring = 2
        assert CLASSIC.outcome(lead_with_wild_fives(html, stands_for or own_ranks)).scores[1] == -int(factor) * spring
        assert f"×{factor}" in html


@pytest.mark.parametrize(
    ("name", "trump", "suit"), [("hearts", "h", TRUMPS), ("none", "none", TRUMPS), ("side", "h", "s")]
)
def test_a_chuxiong_order_shows_a_whole_suit_step_by_step(name, trump, suit):
    order, steps = order_for(trump), [fan.split() for fan in fans(example("chuxiong", f"order-{name}"))]
    heights = [{order.step[card] for card in step} for step in steps]
    assert {card for step in steps for card in step} == set(order.of_suit(PACK, suit))
    assert all(len(height) == 1 for height in heights)
    assert all(min(higher) > max(lower) for higher, lower in pairwise(heights))


def test_every_chuxiong_lead_is_pictured_and_is_what_it_is_called():
    pictures = marked("chuxiong", "lead")
    assert {kind for kind, _ in pictures} == {"single", "pair", "tractor", "throw", "dragon"}
    for kind, html in pictures:
        assert read_lead(chuxiong.cards(fans(html)[0]), order_for("h")).kind == kind


@pytest.mark.parametrize("name", ["throw-single", "throw-pair"])
def test_a_pictured_throw_fails_as_shown(name):
    html = example("chuxiong", name)
    thrown, held, forced = fans(html)
    failed = chuxiong.after(chuxiong.ending(thrown, held, "D"), thrown).trick.failed_throw
    assert chuxiong.text(failed.forced) == forced
    assert f"罚 {failed.fine} 分" in html


def test_the_pictured_follow_is_the_only_legal_one():
    lead, holding, owed = fans(example("chuxiong", "follow"))
    answers = map(" ".join, combinations(holding.split(), 2))
    assert {plays for plays in answers if chuxiong.objection(lead, holding=holding, plays=plays) is None} == {owed}


def test_the_pictured_trick_is_ruffed_and_overruffed():
    trick = chuxiong.trick_of(*fans(example("chuxiong", "ruff")))
    assert ([play.callout for play in trick.plays], trick.winner) == ([None, "ruff", "overruff", None], 2)


def test_the_chuxiong_tables_hold_the_engines_numbers():
    sizes = [ChuxiongRules(players=players) for players in (3, 4, 5)]
    deals = [
        number for rules in sizes for number in (rules.players, rules.hand_size, rules.kitty_size, rules.lowest_bid)
    ]
    assert list(map(int, re.findall(r"<td>(\d+)</td>", example("chuxiong", "deals")))) == deals
    rows = ["bid_spring", "blind", "spring", "spring", "made", "down", "far_down", "shut_out"]
    assert list(map(abs, last_column(example("chuxiong", "payouts")))) == [asdict(Payouts())[row] for row in rows]


def test_the_chuxiong_worked_example_is_the_engines_score():
    state = chuxiong.ending("Js", "As", "Qs", "Qs", bid=100, points=40, stake=3)
    landlord, farmer, *_ = CHUXIONG.outcome(chuxiong.after(state, "Js", "As", "Qs", "Qs")).scores
    assert last_column(example("chuxiong", "score")) == [farmer, landlord]


def test_reaching_the_bid_on_the_last_trick_with_every_trick_won_is_a_spring():
    state = chuxiong.after(chuxiong.ending("As", "Ks", "Qs", bid=80, points=70), "As", "Ks", "Qs")
    assert CHUXIONG.outcome(state).scores == (8, -4, -4)


def test_the_rules_opened_from_a_table_show_its_payouts(party, client):
    payouts = {"bid_spring": 20, "blind": 3, "spring": 9, "made": 2, "down": 5, "far_down": 6, "shut_out": 7}
    table = party(rules={"game": "chuxiong", "payouts": payouts})
    client.force_login(table.users[0])
    [link] = set(re.findall(r'href="(/rules/chuxiong/[^"]*)"', client.get(f"/t/{table.id}/").text))

    figures = dict(
        re.findall(r'data-example="(payouts|score)">(.*?)</table>', client.get(unescape(link)).text, re.DOTALL)
    )

    assert last_column(figures["payouts"]) == [-20, 3, -9, 9, 2, -5, -6, -7]
    assert last_column(figures["score"]) == [18, -54]
    assert table.id not in link


@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_a_link_to_the_rules_carries_every_option(client, setup):
    rules, options = encode(setup.rules), encode(setup.options)
    assert client.get(rules_url(rules, options)).context["terms"] == describe(rules, options)


def test_a_query_that_a_chat_app_adds_changes_nothing_and_impossible_rules_are_refused(client):
    assert client.get("/rules/chuxiong/?from=groupmessage").context["terms"] is None
    assert client.get("/rules/chuxiong/?payouts.made=0").status_code == 404
