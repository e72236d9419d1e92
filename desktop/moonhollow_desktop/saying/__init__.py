"""Saying things without typing: menus of stances, and the sentences that they make."""
