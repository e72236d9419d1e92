"""Seating players at a game, running it, and feeding it to those who play or watch."""
