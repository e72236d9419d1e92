"""How the person is getting on: the rating, the coach, and the file that keeps it all."""
