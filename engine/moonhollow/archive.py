"""All of the person's data as one file, to keep or to take to another computer."""
