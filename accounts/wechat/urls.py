from django.urls import path

from accounts.wechat import views

app_name = "wechat"
urlpatterns = [
    path("", views.LoginPage.as_view(), name="login"),
    path("callback/", views.Callback.as_view(), name="callback"),
    path("confirm/", views.ConfirmPage.as_view(), name="confirm"),
    path("link/", views.LinkPage.as_view(), name="link"),
    path("unlink/", views.UnlinkPage.as_view(), name="unlink"),
]
