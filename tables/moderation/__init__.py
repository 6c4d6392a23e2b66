"""Reports, sanctions and signs of collusion."""
