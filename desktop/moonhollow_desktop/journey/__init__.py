"""The journey's screen."""
