"""Playing the daily, and closing its days."""
