"""Analysis of a match after it is played.

`timeline`, `lies` and `odds` read the stored events alone, so they work on any match. Everything
built on `decisions` runs the rules again, and refuses a match whose answers no longer bring about
its events: `judging` and `performance` by the value, and `comparisons`, `forks` and the `review`
by playing on.
"""
