"""Who holds which role: a posterior over deals, and the copilot's advice built on it.

`evidence`, `facts` and `signs` read events. `posterior` turns what they find into a `Belief`, with
the sums in `deals`, `packs` and `placements`. `advice` explains a belief and recommends a move.
"""
