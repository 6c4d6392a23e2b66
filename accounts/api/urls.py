from django.urls import path

from accounts.api import views

urlpatterns = [
    path("auth/register/", views.RegisterView.as_view(), name="register"),
    path("auth/login/", views.LoginView.as_view(), name="login"),
    path("auth/guest/", views.GuestView.as_view(), name="guest"),
    path("auth/recover/", views.RecoverView.as_view(), name="recover"),
    path("auth/logout/", views.LogoutView.as_view(), name="logout"),
    path("auth/ticket/", views.TicketView.as_view(), name="ticket"),
    path("avatars/", views.AvatarsView.as_view(), name="avatars"),
    path("me/", views.MeView.as_view(), name="me"),
    path("me/password/", views.PasswordView.as_view(), name="me-password"),
    path("me/recovery-code/", views.RecoveryCodeView.as_view(), name="me-recovery-code"),
    path("me/tokens/", views.TokensView.as_view(), name="me-tokens"),
    path("me/tokens/<slug:token_id>/revoke/", views.RevokeTokenView.as_view(), name="me-token-revoke"),
    path("me/bot/", views.BotView.as_view(), name="me-bot"),
    path("me/export/", views.ExportView.as_view(), name="me-export"),
    path("me/delete/", views.DeleteView.as_view(), name="me-delete"),
]
