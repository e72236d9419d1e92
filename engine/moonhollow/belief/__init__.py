"""Who holds which role: a posterior over deals.

`evidence`, `facts` and `signs` read events. `posterior` turns what they find into a `Belief`, with
the sums in `deals`, `packs` and `placements`.
"""
