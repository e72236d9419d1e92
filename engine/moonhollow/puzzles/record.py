"""What the person has solved."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class PuzzleRecord:
    def merged(self, other: "PuzzleRecord") -> "PuzzleRecord":
        """With all that either holds, as when progress is imported."""
        return self
