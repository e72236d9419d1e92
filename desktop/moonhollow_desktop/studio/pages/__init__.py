"""The studio's tabs, beside the table."""
