"""Deduction puzzles: positions with exactly one answer."""
