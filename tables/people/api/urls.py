from django.urls import path

from tables.people.api.views import PeopleRoutes

urlpatterns = [
    path("friends/", PeopleRoutes.as_view({"get": "friends"})),
    path("me/table-mates/", PeopleRoutes.as_view({"get": "table_mates"})),
    path("friends/invitations/", PeopleRoutes.as_view({"get": "invitations", "post": "invite"})),
    path("friends/invitations/accept/", PeopleRoutes.as_view({"post": "accept"})),
    path("friends/invitations/decline/", PeopleRoutes.as_view({"post": "decline"})),
]
