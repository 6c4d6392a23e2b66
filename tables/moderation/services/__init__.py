"""Reports, and signs of collusion."""
