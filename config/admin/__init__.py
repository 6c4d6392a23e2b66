"""The parts of the admin that need several apps. Each model's own pages are in its app's admin.py."""
