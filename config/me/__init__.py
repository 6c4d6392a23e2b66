"""A person's own account, where that reads several apps: who am I, export, deletion."""
