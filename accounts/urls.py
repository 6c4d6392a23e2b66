from django.contrib.auth.views import LogoutView
from django.urls import include, path

from accounts import views

_accounts = [
    path("signup/", views.SignUpPage.as_view(), name="signup"),
    path("login/", views.LoginPage.as_view(), name="login"),
    path("logout/", LogoutView.as_view(next_page="/"), name="logout"),
    path("recover/", views.RecoverPage.as_view(), name="recover"),
    path("profile/", views.ProfilePage.as_view(), name="profile"),
    path("avatar/", views.AvatarPage.as_view(), name="avatar"),
    path("devices/", views.DevicesPage.as_view(), name="devices"),
    path("password/", views.ChangePasswordPage.as_view(), name="change_password"),
    path("recovery-code/", views.RecoveryCodePage.as_view(), name="recovery_code"),
    path("recovery-code/new/", views.RenewRecoveryCodePage.as_view(), name="renew_recovery_code"),
]

_me = [
    path("bot/", views.BotPage.as_view(), name="bot"),
    path("export/", views.ExportDownload.as_view(), name="export"),
    path("export/by-password/", views.ExportByPasswordPage.as_view(), name="export_by_password"),
    path("delete/", views.DeletePage.as_view(), name="delete"),
]

urlpatterns = [
    path("", include((_accounts, "accounts"))),
    path("", include((_me, "me"))),
]
