"""Table-mates, friends who are online, and invitations to a room."""
