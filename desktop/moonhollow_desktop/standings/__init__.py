"""The Board tab: where everyone stands, and all that one seat has said and done."""
