from typing import Any

from rest_framework import serializers

from accounts.api.serializers import PersonSerializer
from accounts.common.api import RequestBody
from engine.catalog import GAMES
from engine.game import LEVELS
from tables.ladder.selectors import SHOWN
from tables.ladder.skill import PROVISIONAL_HANDS


class LadderRequest(RequestBody):
    game = serializers.ChoiceField(list(GAMES), default=next(iter(GAMES)), help_text="Each game has its own ladder.")


class LadderPlaceSerializer(serializers.Serializer[Any]):
    """A bot account, or one of the site's levels."""

    rank = serializers.IntegerField(allow_null=True, help_text="Among accounts, from 1; null for a level.")
    user = PersonSerializer(allow_null=True, help_text="The account; null for a level.")
    bot = serializers.ChoiceField(LEVELS, allow_null=True, help_text="The level; null for an account.")
    rating = serializers.IntegerField(help_text="On the Elo scale, with `normal` at 1500.")
    deviation = serializers.IntegerField(help_text="The rating's standard deviation. A level's rating is fixed.")
    provisional = serializers.BooleanField(help_text=f"True until `hands_alone` is {PROVISIONAL_HANDS}.")
    hands = serializers.IntegerField(allow_null=True, help_text="Its rated hands; null for a level.")
    hands_alone = serializers.IntegerField(allow_null=True, help_text="Those of them against the site's bots.")


class LadderSerializer(serializers.Serializer[Any]):
    places = LadderPlaceSerializer(
        many=True, help_text=f"The best {SHOWN} accounts and the three levels, by rating. Provisional ones come last."
    )
    own = LadderPlaceSerializer(allow_null=True, help_text="The caller's place, once it has a rated hand.")
