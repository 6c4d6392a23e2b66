from django.urls import path

from accounts.wechat.api import views

urlpatterns = [
    path("auth/wechat/", views.WeChatLoginView.as_view()),
    path("me/wechat/", views.WeChatView.as_view()),
    path("me/wechat/confirm/", views.WeChatConfirmView.as_view()),
    path("me/wechat/link/", views.WeChatLinkView.as_view()),
    path("me/wechat/unlink/", views.WeChatUnlinkView.as_view()),
]
