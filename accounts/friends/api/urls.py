from django.urls import path, re_path

from accounts.friends.api.views import BlockRoutes, FriendRoutes

urlpatterns = [
    re_path(r"^users/(?P<user_id>[0-9]{1,18})/relation/$", FriendRoutes.as_view({"get": "relation"})),
    path("friends/requests/", FriendRoutes.as_view({"get": "received", "post": "ask"})),
    path("friends/requests/sent/", FriendRoutes.as_view({"get": "sent"})),
    path("friends/requests/accept/", FriendRoutes.as_view({"post": "accept"})),
    path("friends/requests/decline/", FriendRoutes.as_view({"post": "decline"})),
    path("friends/requests/withdraw/", FriendRoutes.as_view({"post": "withdraw"})),
    path("friends/remove/", FriendRoutes.as_view({"post": "unfriend"})),
    # Blocks were released under `chat/`, so they stay there.
    path("chat/blocks/", BlockRoutes.as_view({"get": "blocks", "post": "block"}), name="chat-blocks"),
    path("chat/blocks/remove/", BlockRoutes.as_view({"post": "unblock"}), name="chat-unblock"),
]
