import pytest

from tables.live import settle
from tables.live.table import current
from tournaments.models import Tournament


def line_of(night, user):
    return next(line for line in night.get("standings")["results"] if line["user"]["id"] == str(user.pk))


@pytest.mark.parametrize(("name", "spares"), [("swiss", "bye"), ("knockout", "bots"), ("duplicate", "bots")])
def test_only_a_swiss_gives_byes_unasked(start_night, name, spares):
    night = start_night(4, format=name)
    assert (night.get()["spares"], len(night.seated())) == (spares, 4 if spares == "bots" else 3)


def test_the_default_for_spares_follows_a_change_of_format_but_a_choice_stays(plan_night):
    night = plan_night()
    assert night.do("settings", format="duplicate")["spares"] == "bots"
    night.do("settings", spares="bye")
    assert night.do("settings", format="knockout")["spares"] == "bye"


def test_a_bye_in_a_duplicate_is_an_average_round(start_night):
    night = start_night(7, format="duplicate", spares="bye", hands_per_round=2)
    (resting,) = set(night.players) - night.seated()
    night.play_round()
    line = line_of(night, resting)
    assert (line["score"], line["bye_score"], sum(night.scores().values())) == (2, 2, 7 * 2)


def test_a_bye_passes_the_cut(start_night):
    night = start_night(11, format="knockout", spares="bye")
    resting = set(night.players) - night.seated()
    night.play_round()
    assert len(resting) == 2
    assert resting < night.seated(2)
    assert len(night.tables(2)) == 1


def test_a_voided_duplicate_hand_earns_the_average(start_night):
    night = start_night(12, format="duplicate", rounds=1)
    night.play_round()
    voided = night.tables()[0]
    night.rule("void-hand", table=voided, hand_number=1)
    lines = night.get("standings")["results"]
    assert [line_of(night, seat.user)["exact_score"] for seat in current(voided).seats] == [3, 3, 3]
    assert sum(line["exact_score"] for line in lines) == pytest.approx(12 * 3)
    assert all(type(line["score"]) is int and abs(line["score"] - line["exact_score"]) <= 0.5 for line in lines)
    assert lines == sorted(lines, key=lambda line: -line["exact_score"])


def test_so_do_the_deals_that_a_closed_table_never_got(start_night):
    night = start_night(6, format="duplicate", rounds=1, hands_per_round=2)
    settle.void_table(night.tables()[0])
    night.play_round()
    assert list(night.scores().values()) == [2] * 6


@pytest.mark.parametrize("terms", [{"players": 3}, {"players": 1, "opponents": "bots"}])
def test_a_duplicate_with_one_table_is_compared_with_bots(start_night, terms):
    night = start_night(**terms, format="duplicate", rounds=1)
    assert night.play_to_the_end()["status"] == "finished"
    people, bots = (night.hands().get(table=table) for table in night.tables())
    assert (people.deal, {player["user"] for player in bots.players}) == (bots.deal, {None})
    results = zip(people.players, people.scores, bots.scores, strict=True)
    assert night.scores() == {who["user"]: (own > bot) + (own >= bot) for who, own, bot in results if who["user"]}


@pytest.mark.parametrize("had", ["a bye", "a seat"])
def test_somebody_who_withdrew_without_playing_ranks_last(start_night, had):
    night = start_night(4, rounds=1, spares="bye" if had == "a bye" else "bots")
    leaver = next(iter(set(night.players) - night.seated() or night.seated()))
    night.do("withdraw", leaver)
    night.rule("correct-score", user=leaver.pk, amount=1000)
    night.play_round()
    assert (line_of(night, leaver)["rank"], line_of(night, leaver)["played"]) == (4, False)


def test_somebody_who_withdrew_after_playing_keeps_their_place(start_night):
    night = start_night(3, rules={"game": "chuxiong"})
    night.play_round()
    night.do("withdraw", night.players[0])
    night.rule("correct-score", user=night.players[0].pk, amount=1000)
    assert line_of(night, night.players[0])["rank"] == 1


def test_an_event_from_before_the_averages_keeps_its_figures(start_night):
    night = start_night(7, format="duplicate", spares="bye", rounds=1)
    Tournament.objects.update(old_ranking=True)
    night.play_round()
    night.rule("void-hand", table=night.tables()[0], hand_number=1)
    assert list(night.scores().values()) == [0] * 7


def test_a_bye_is_an_average_round_even_if_there_is_no_other(start_night):
    night = start_night(4, rounds=1, rules={"game": "chuxiong"})
    (resting,) = set(night.players) - night.seated()
    lines = night.play_to_the_end()["standings"]
    assert line_of(night, resting)["played"]
    assert lines == sorted(lines, key=lambda line: -line["score"])


def test_a_substitutes_moves_are_not_credited_to_the_absent_player(start_night):
    night = start_night(3, rounds=1, hands_per_round=2, rules={"game": "chuxiong"})
    (table,) = night.tables()
    absent, substitute = current(table).seats[0].user, night.add_member()
    night.play_table(table, hands=1, absent=[absent])
    night.rule("substitute", table=table, seat=0, user=substitute.pk)
    night.play_round()
    assert (line_of(night, absent)["played"], line_of(night, substitute)["played"]) == (False, True)


def test_somebody_who_is_absent_from_the_only_round_ranks_last(start_night):
    night = start_night(3, rounds=1, rules={"game": "chuxiong"})
    absent = night.players[0]
    night.rule("correct-score", user=absent.pk, amount=1000)
    night.play_round(absent=[absent])
    assert (line_of(night, absent)["rank"], line_of(night, absent)["played"]) == (3, False)


def test_the_standings_and_the_export_say_when_the_lot_decided_a_cut(start_night):
    night = start_night(6, format="knockout", rounds=2)
    for table in night.tables():
        night.rule("void-hand", table=table, hand_number=1)
    lines = night.play_to_the_end()["standings"]
    assert [line["cut_by"] for line in lines] == [None] * 3 + ["lot"] * 3
    assert night.client().get(f"{night.url()}export.csv").text.count("Out by lot") == 3


def test_a_cut_that_the_score_decided_names_no_tie_break(start_night):
    night = start_night(6, format="knockout", rounds=2)
    for player in night.players[:3]:
        night.rule("correct-score", user=player.pk, amount=10_000)
    assert {line["cut_by"] for line in night.play_to_the_end()["standings"]} == {None}
