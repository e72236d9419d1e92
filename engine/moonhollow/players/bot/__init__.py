"""The offline opponents."""

from moonhollow.players.bot.bot import Bot

__all__ = ["Bot"]
