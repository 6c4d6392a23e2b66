"""Events played with real cards."""
