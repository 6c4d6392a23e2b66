from django.urls import path

from tables.people import views

app_name = "people"
urlpatterns = [
    path("friends/", views.friends, name="friends"),
    path("friends/change/", views.change_relation, name="change"),
    path("friends/invite/", views.invite, name="invite"),
    path("friends/join/<slug:table_id>/", views.accept, name="accept"),
    path("friends/decline/<slug:table_id>/", views.decline, name="decline"),
]
