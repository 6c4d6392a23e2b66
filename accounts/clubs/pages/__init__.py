"""The pages under /clubs/."""
