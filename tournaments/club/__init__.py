"""The parts of a club that read tables and tournaments, which `accounts.clubs` cannot import."""
