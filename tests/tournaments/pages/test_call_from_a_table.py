from tables.services import rooms


def test_only_those_who_have_entered_listen_for_a_call_at_a_table(plan_night, browse):
    night = plan_night(2)
    entrant, bystander = night.players
    night.check_in(entrant)
    table = rooms.play_bots(entrant, rooms.Terms(rules={"game": "classic"})).table
    listening = [
        "/tournaments/call/" in browse(user).get(table.get_absolute_url()).text for user in (entrant, bystander)
    ]
    assert listening == [True, False]
