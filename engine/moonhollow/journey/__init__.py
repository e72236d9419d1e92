"""The journey: evenings at the inn, each of which teaches or tests one thing."""
