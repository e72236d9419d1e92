"""The arena: runs of many seeded matches, and the figures that they give."""
