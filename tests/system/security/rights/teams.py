from datetime import timedelta

from django.utils import timezone

from tournaments.models import Tournament


def furnish(world):
    night, hostile = world.night, world.night.row.name
    players = [str(user) for user in night.row.entries.values_list("user", flat=True)]
    world.club.memberships.filter(user=world.others["other"]).update(team=hostile)
    world.names["team"] = world.post("owner", f"tournaments/{night.id}/teams/", name=hostile, users=players[:2])["id"]
    world.names["kept_apart"] = world.post("owner", f"tournaments/{night.id}/apart/", users=players[1:])["id"]

    tomorrow = (timezone.now() + timedelta(days=1)).isoformat()
    terms = {"venue": "cards", "rounds": 1, "place": hostile, "description": hostile, "starts_at": tomorrow}
    world.names["published"] = published = night.create(**terms).json()["id"]
    world.post("owner", f"tournaments/{published}/teams/", name=hostile, users=players)
    world.post("owner", f"tournaments/{published}/start/", reason="人齐了")
    Tournament.objects.get(id=published).rounds.get().tables.update(scores=[2, -1, -1])
    world.post("owner", f"tournaments/{published}/next-round/")
    world.post("owner", f"tournaments/{published}/publish/")
