"""Reviews: the expert judges each decision of a finished hand."""
