"""The REST API of table-mates and invitations."""
