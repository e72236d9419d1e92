"""Saying things without typing: the buttons and menus that offer ready-made lines."""
