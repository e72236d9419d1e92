"""The Arena screen: choosing a run of many matches, and seeing its figures."""
