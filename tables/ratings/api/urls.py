from django.urls import path, re_path

from tables.ratings.api.views import card, hands, leaderboard, rating_chart, ratings, table_ratings, titles

urlpatterns = [
    path("me/ratings/", ratings),
    path("me/rating-chart/", rating_chart),
    path("me/history/", hands),
    path("users/<int:user_id>/card/", card),
    path("users/<int:user_id>/ratings/", ratings),
    path("users/<int:user_id>/rating-chart/", rating_chart),
    path("users/<int:user_id>/history/", hands),
    re_path(r"^tables/(?P<table_id>[A-Za-z0-9]{1,32})/ratings/$", table_ratings),
    path("titles/", titles),
    path("leaderboard/", leaderboard),
    path("clubs/<slug:club_id>/leaderboard/", leaderboard),
]
