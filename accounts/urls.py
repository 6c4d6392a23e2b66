from django.contrib.auth.views import LogoutView
from django.urls import path

from accounts.views import (
    ChangePasswordPage,
    DevicesPage,
    LoginPage,
    ProfilePage,
    RecoverPage,
    RecoveryCodePage,
    RenewRecoveryCodePage,
    SignUpPage,
)

app_name = "accounts"
urlpatterns = [
    path("signup/", SignUpPage.as_view(), name="signup"),
    path("login/", LoginPage.as_view(), name="login"),
    path("logout/", LogoutView.as_view(next_page="/"), name="logout"),
    path("recover/", RecoverPage.as_view(), name="recover"),
    path("profile/", ProfilePage.as_view(), name="profile"),
    path("devices/", DevicesPage.as_view(), name="devices"),
    path("password/", ChangePasswordPage.as_view(), name="change_password"),
    path("recovery-code/", RecoveryCodePage.as_view(), name="recovery_code"),
    path("recovery-code/new/", RenewRecoveryCodePage.as_view(), name="renew_recovery_code"),
]
