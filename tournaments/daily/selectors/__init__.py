"""Reading the daily. Each function takes a constant number of queries, however many have played."""
