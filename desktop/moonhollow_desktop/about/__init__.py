"""The About sheet: the version, and whose work is in the game."""
