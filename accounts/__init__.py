"""Users: members and guests, how they log in, and the clubs that they belong to."""
