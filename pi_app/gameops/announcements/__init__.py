"""What refs send to the display for the whole tent."""
