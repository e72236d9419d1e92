"""Seats, and the sides that they play for."""

from enum import StrEnum, auto
from typing import TypeAlias

Seat: TypeAlias = int
"""Seats count from 1, clockwise."""

MIN_SEATS = 3
MAX_SEATS = 16


class Side(StrEnum):
    VILLAGE = auto()
    WOLVES = auto()
