"""The processes of a site: all in one by default, or apart on PostgreSQL and Redis."""
