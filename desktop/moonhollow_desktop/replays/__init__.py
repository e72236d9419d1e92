"""The Replays screen: the library of matches, my own record, and sharing."""
