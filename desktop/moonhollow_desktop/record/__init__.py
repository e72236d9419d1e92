"""The person's record: rating, coach and practice."""
