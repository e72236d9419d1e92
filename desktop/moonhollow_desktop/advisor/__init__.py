"""The Advisor: the copilot for a game played with friends, away from the app."""
