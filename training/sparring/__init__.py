"""Scripted opponents to train the bot against, such as `training.sparring:League`."""

from training.sparring.script import Script
from training.sparring.styles import Brawler, Crowd, League, Lurker

STYLES: dict[str, type[Script]] = {
    style.__name__: style for style in (League, Crowd, Lurker, Brawler)
}

__all__ = ["STYLES", "Brawler", "Crowd", "League", "Lurker", "Script"]
