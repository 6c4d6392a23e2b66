from django.urls import include, path

from tournaments.cards.views import desk, seating, sheet

_of_a_tournament = [
    path("seating/", seating.SeatingPage.as_view(), name="seating"),
    path("cards/", desk.DeskPage.as_view(), name="desk"),
    path("cards/players/", desk.PlayersPage.as_view(), name="players"),
    path("cards/swap/", desk.SwapPage.as_view(), name="swap"),
    path("cards/undo/", desk.UndoPage.as_view(), name="undo"),
    path("cards/print/", seating.PrintPage.as_view(), name="print"),
    path("cards/tables/<slug:table_id>/", sheet.OrganiserSheetPage.as_view(), name="table"),
]

app_name = "cards"
urlpatterns = [
    path("tournaments/<slug:tournament_id>/", include(_of_a_tournament)),
    path("sheets/<slug:key>/", sheet.PlayerSheetPage.as_view(), name="sheet"),
]
