"""Static files, made quick for a slow phone with no build step: their addresses, their serving and the manifest."""
