"""Signs of collusion, for a person to judge. Pure functions of who sat where and scored what; never of an address."""
