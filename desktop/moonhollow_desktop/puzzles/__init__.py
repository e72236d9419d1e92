"""The puzzles' screen."""
