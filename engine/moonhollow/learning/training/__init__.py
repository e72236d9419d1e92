"""Training: proposing a change to one side, and keeping it only if it proves itself."""
