import pytest

from tournaments.forms.desk import FORMS


@pytest.mark.parametrize("ruling", ["pause", "void-hand", "withdraw", "cancel"])
def test_a_form_filled_in_again_succeeds_and_changes_nothing(start_night, ruling):
    night = start_night(3, hands_per_round=2)
    answers = {"reason": "网络故障", "table_id": night.tables()[0], "hand_number": 1, "user": night.players[0].pk}
    for _ in range(2):
        form = FORMS[ruling](night.row, data=answers)
        assert form.is_valid(), form.errors
        form.submit(night.organiser)
    assert len(night.get("log")["results"]) == 1
