from datetime import timedelta

from tests.tournaments.daily.playing import play_deals
from tournaments.daily.models import Day, today
from tournaments.daily.services.closing import close_days


def furnish(world):
    """A day that is closed, on which `player` played one deal."""
    play_deals(world.post("player", "daily/", game="classic")["id"], 1)
    play_deals(Day.objects.get().par_table_id, 1)
    world.names["past_daily"] = past = today() - timedelta(days=2)
    world.names["daily_day"] = Day.objects.get().pk
    Day.objects.update(date=past)
    close_days()
