import pytest

from tables.ratings.skill import NEWCOMER, UNKNOWN_EDGE, Sides, Skill, after_hand
from tests.tables.ratings.simulation import FARMERS, LANDLORD_WINS, simulate


def gains(sides, *, landlord_won):
    after = after_hand(sides, landlord_won=landlord_won)
    pairs = zip([sides.landlord, *sides.farmers], [after.landlord, *after.farmers], strict=True)
    return [new.rating - old.rating for old, new in pairs]


@pytest.mark.parametrize("farmers", FARMERS)
def test_among_equals_the_landlord_wins_what_the_farmers_lose(farmers):
    sides = Sides(NEWCOMER, [NEWCOMER] * farmers, UNKNOWN_EDGE)
    won, lost = gains(sides, landlord_won=True), gains(sides, landlord_won=False)
    assert won[0] > 0
    assert won[1:] == pytest.approx([-won[0] / farmers] * farmers)
    assert lost == pytest.approx([-gain for gain in won])


def test_an_expected_win_is_worth_less_than_an_upset():
    def gain(farmer=1500, edge=0):
        return gains(Sides(NEWCOMER, [Skill(farmer, 40)] * 2, Skill(edge, 10)), landlord_won=True)[0]

    assert gain(farmer=1300) < gain() < gain(farmer=1700)
    assert gain(edge=100) < gain() < gain(edge=-100)


@pytest.mark.slow
@pytest.mark.parametrize("landlord_wins", LANDLORD_WINS)
@pytest.mark.parametrize("farmers", FARMERS)
def test_skills_come_out_in_order_and_the_average_favours_no_role(farmers, landlord_wins):
    findings = simulate(farmers, landlord_wins)
    assert findings.order > 0.9
    assert abs(findings.drift) < 5
    assert abs(findings.role_gap) < 20
