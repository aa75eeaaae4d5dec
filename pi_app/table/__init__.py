"""The one writer, its journal, undo and table time. It knows games only by their shared interface."""
