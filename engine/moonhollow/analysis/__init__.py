"""Analysis of a match after it is played.

`timeline`, `moves` and `lies` read the stored events alone, so they work on any match. Everything
built on `decisions` runs the rules again, and refuses a match whose answers no longer bring about
its events: `odds`, `comparisons`, `estimates`, `forks` and the `review` after a match.
"""
