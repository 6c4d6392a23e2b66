def ids(users):
    return [str(user.pk) for user in users]


def add_team(night, name, users, **more):
    response = night.post("teams", name=name, users=ids(users), **more)
    assert response.status_code == 201, response.json()
    return response.json()


def split_into_teams(night, size=3):
    """Puts the players in teams, in order."""
    names = iter(["红队", "蓝队", "绿队", "黄队"])
    return [add_team(night, next(names), night.players[n : n + size]) for n in range(0, len(night.players), size)]


def members(night):
    return {team["name"]: {member["user"] for member in team["members"]} for team in night.get()["team_standings"]}


def lineups(night, round_number=1):
    return [{seat["user"] for seat in table["seats"]} for table in night.get(f"rounds/{round_number}")["tables"]]
