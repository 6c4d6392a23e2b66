"""The requests and responses of the tournament routes. The services validate the values and supply the defaults."""
