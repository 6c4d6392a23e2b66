from django.urls import path

from accounts.api.views import PasswordView, RecoveryCodeView, RevokeTokenView, TokensView
from config.me import views

urlpatterns = [
    path("me/", views.MeView.as_view(), name="me"),
    path("me/password/", PasswordView.as_view(), name="me-password"),
    path("me/recovery-code/", RecoveryCodeView.as_view(), name="me-recovery-code"),
    path("me/tokens/", TokensView.as_view(), name="me-tokens"),
    path("me/tokens/<slug:token_id>/revoke/", RevokeTokenView.as_view(), name="me-token-revoke"),
    path("me/bot/", views.BotView.as_view(), name="me-bot"),
    path("me/export/", views.ExportView.as_view(), name="me-export"),
    path("me/delete/", views.DeleteView.as_view(), name="me-delete"),
]
