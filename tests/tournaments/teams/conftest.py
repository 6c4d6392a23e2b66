from tests.tournaments.views.conftest import browse

__all__ = ["browse"]
