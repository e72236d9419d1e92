"""Sound: effects, and speeches read aloud. With no way to play them, the game is silent."""
