"""The first screen that a new player sees."""
