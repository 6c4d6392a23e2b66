from accounts.services.deletion import delete, finish_pending

__all__ = ["delete", "finish_pending"]
