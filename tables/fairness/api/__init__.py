"""The REST API of commitments and players' randomness."""
