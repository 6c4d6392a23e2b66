"""The coach: the expert bot reviews each decision of a finished hand, and gives hints in practice games."""
