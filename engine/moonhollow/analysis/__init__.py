"""Studying a match afterwards: its moments, motives, lies and odds, and forks of it."""
