"""Logging in with WeChat, and linking it to an account."""
