"""Looking ahead: each move's chance of winning, over the deals that a seat thinks possible.

`value` is a small network for the village's chance, given the deal and the `scene` that the table
sees. `worlds` draws deals from a belief, `ballot` forecasts a vote, and `foresight` puts them
together for each kind of move. The bots, the copilot and the studio all use it.
"""
