"""Places in the queues, and turning them into tables."""
