from django.contrib.auth.views import LogoutView
from django.urls import path

from accounts.pages import devices, entrance, profile, recovery_code

app_name = "accounts"
urlpatterns = [
    path("signup/", entrance.SignUpPage.as_view(), name="signup"),
    path("login/", entrance.LoginPage.as_view(), name="login"),
    path("logout/", LogoutView.as_view(next_page="/"), name="logout"),
    path("recover/", entrance.RecoverPage.as_view(), name="recover"),
    path("profile/", profile.ProfilePage.as_view(), name="profile"),
    path("devices/", devices.DevicesPage.as_view(), name="devices"),
    path("password/", profile.ChangePasswordPage.as_view(), name="change_password"),
    path("recovery-code/", recovery_code.RecoveryCodePage.as_view(), name="recovery_code"),
    path("recovery-code/new/", profile.RenewRecoveryCodePage.as_view(), name="renew_recovery_code"),
]
