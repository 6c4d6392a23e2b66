"""Reviews and the expert's hints over REST."""
