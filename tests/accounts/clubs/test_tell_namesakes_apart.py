import pytest

from accounts.clubs.rosters import Row
from accounts.clubs.selectors import tell_apart
from accounts.clubs.services.imports import import_rows


@pytest.fixture
def people(club, owner):
    def make(*rows):
        steps, _added = import_rows(club, owner, [Row(line, *row) for line, row in enumerate(rows, 1)])
        return [step.entry.user for step in steps]

    return make


def test_staff_read_the_remark_and_others_a_mark(club, people, django_assert_max_num_queries):
    one, other, alone = users = people(("张伟", "财务部"), ("张伟", "销售部"), ("王芳", "财务部"))
    with django_assert_max_num_queries(2):
        for_staff = tell_apart(users, club, for_staff=True)
    assert "财务部" in for_staff[one.pk]
    assert "销售部" in for_staff[other.pk]
    assert for_staff[alone.pk] == "王芳"
    marked = {one.pk: f"张伟 #{one.pk}", other.pk: f"张伟 #{other.pk}", alone.pk: "王芳"}
    assert tell_apart(users, club, for_staff=False) == tell_apart(users, None, for_staff=True) == marked


@pytest.mark.parametrize("remark", ["", "财务部"])
def test_staff_read_the_mark_where_the_remarks_are_the_same(club, people, remark):
    labels = tell_apart(people(("张伟", remark), ("张伟", remark)), club, for_staff=True)
    assert all(label.endswith(f"#{pk}") for pk, label in labels.items())


def test_a_label_is_the_same_on_a_page_that_lists_only_one_of_them(club, people):
    one, _other = people(("张伟", ""), ("张伟", ""))
    assert tell_apart([one], club, for_staff=False) == {one.pk: f"张伟 #{one.pk}"}


def test_the_clubs_pages_show_the_mark_to_all_and_the_remark_to_staff(club, people, owner, player, browser_of):
    one, _other = people(("张伟", "财务部"), ("张伟", "销售部"))
    staff, address = browser_of(owner), f"/clubs/{club.pk}/"
    for page in (
        staff.get(f"{address}members/"),
        staff.get(f"{address}slips/"),
        staff.post(f"{address}slips/print/", follow=True),
    ):
        assert f"张伟 #{one.pk}" in page.text
        assert "财务部" in page.text
    page = browser_of(player).get(f"{address}members/")
    assert f"张伟 #{one.pk}" in page.text
    assert "财务部" not in page.text
