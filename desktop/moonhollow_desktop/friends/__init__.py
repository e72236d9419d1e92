"""Play with friends: the lobby, and the screen that a room shares."""
