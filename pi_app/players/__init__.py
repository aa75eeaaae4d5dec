"""What players open on their phones: a seat, the display and the story games' keepsakes."""
