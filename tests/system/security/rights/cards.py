def furnish(world):
    """A round of real cards, in which one player has handed in a hand."""
    hall = world.night.create(venue="cards", starts_at=world._tomorrow).json()["id"]
    players = [str(user.pk) for user in (world.people["player"], world.others["other"], world.others["deputy"])]
    world.post("owner", f"tournaments/{hall}/enter-players/", users=players)
    world.post("owner", f"tournaments/{hall}/start/")
    (sheet,) = world.night.client().get(f"/api/v1/tournaments/{hall}/sheets/").json()["results"]
    hands = [{"landlord": 0, "winner": "farmers", "bid": 1}]
    world.post("player", f"sheets/{sheet['key']}/", phone="a" * 16, user=players[0], hands=hands)
    world.names |= {"hall": hall, "halls_table": sheet["id"], "sheet": sheet["key"]}
