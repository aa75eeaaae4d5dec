"""Errors whose messages are written for a person: each names the cause and the fix."""


class Problem(Exception):
    """Something that a person must fix before the table can go on. It is shown as it is, with no traceback."""


class NotStored(Exception):
    """The disk could not be written, so nothing changed. The same request may be sent again."""
