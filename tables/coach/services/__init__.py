"""Reviews of finished hands, and hints in practice games."""
