"""The whole site in one process tree, with no service to install."""
