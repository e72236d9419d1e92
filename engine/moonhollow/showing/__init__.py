"""What a viewer is shown and offered, as plain values, for the window and the page to draw."""
