"""A table that friends join from their browsers."""
