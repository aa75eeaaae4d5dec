"""Board folders: reading, checking, writing and drawing them, and the board that ships."""
