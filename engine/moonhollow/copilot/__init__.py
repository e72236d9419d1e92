"""The copilot: `advice` explains one seat's belief, and `moves` says what to do about it.

`outlook` values each move that a seat could make. The studio judges decisions by it too.
"""
