from django.urls import path

from tables.ratings.api.views import card, hands, leaderboard, rating_chart, ratings

urlpatterns = [
    path("me/ratings/", ratings),
    path("me/rating-chart/", rating_chart),
    path("me/history/", hands),
    path("users/<int:user_id>/card/", card),
    path("users/<int:user_id>/ratings/", ratings),
    path("users/<int:user_id>/rating-chart/", rating_chart),
    path("users/<int:user_id>/history/", hands),
    path("leaderboard/", leaderboard),
    path("clubs/<slug:club_id>/leaderboard/", leaderboard),
]
