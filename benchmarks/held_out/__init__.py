"""Scripted opponents for measuring only, such as `benchmarks.held_out:Alder`.

Nothing may be fitted or tuned against them, and whoever tunes the bot should not read them.
"""

from benchmarks.held_out.styles import Alder, Birch, Cedar, Damson
from moonhollow.learning.sparring.script import Script

STYLES: dict[str, type[Script]] = {style.__name__: style for style in (Alder, Birch, Cedar, Damson)}

__all__ = ["STYLES", "Alder", "Birch", "Cedar", "Damson"]
