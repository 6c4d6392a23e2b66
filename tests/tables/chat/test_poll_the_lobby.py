from accounts.clubs.services.clubs import create_club
from tables.chat.models import Line


def test_a_poll_tells_only_members_the_id_of_the_latest_line(db, client, make_user):
    owner = make_user()
    club = create_club(owner, "周五牌友会")

    def poll():
        return client.get(f"/clubs/{club.pk}/chat/", headers={"X-Shown": "0"})

    assert poll().status_code == 403
    client.force_login(make_user())
    assert poll().status_code == 403
    client.force_login(owner)
    assert poll().text == "0"
    line = Line.objects.create(club=club, author=owner, text="今晚八点")
    assert poll().text == str(line.pk)
