from django.urls import path

from accounts.api import views

urlpatterns = [
    path("register/", views.RegisterView.as_view(), name="register"),
    path("login/", views.LoginView.as_view(), name="login"),
    path("guest/", views.GuestView.as_view(), name="guest"),
    path("recover/", views.RecoverView.as_view(), name="recover"),
    path("logout/", views.LogoutView.as_view(), name="logout"),
    path("ticket/", views.TicketView.as_view(), name="ticket"),
]
