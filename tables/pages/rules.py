from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tables.forms.rules import RulesForm
from tables.pages.games import game_or_404, game_tabs
from tables.wording import describe


@require_safe
def rules(request: HttpRequest, game_name: str | None = None) -> HttpResponse:
    """A link from a table or a tournament has its rules in the query, and the page then shows their figures."""
    game = game_or_404(game_name)
    form = RulesForm(game, request.GET)
    if not form.is_valid():
        raise Http404
    from_table = any(name in request.GET for name in form.fields)
    context = {
        **game_tabs(game),
        "has_lesson": game.lesson is not None,
        "rules": form.rules,
        "terms": describe(form.rules, form.options) if from_table else None,
    }
    return render(request, [f"tables/rules/{game.name}.html", "tables/rules/base.html"], context)
