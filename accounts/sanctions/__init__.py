"""Sanctions (mute, rename, suspend, ban), and who may impose them."""
