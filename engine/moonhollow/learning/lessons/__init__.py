"""Lessons in words: from reviews, from training, from models, and from the user."""
