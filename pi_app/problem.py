"""The error for anything that a person must mend before the table can go on."""


class Problem(Exception):
    """Its message names the cause and the mend, and is shown as it is, with no traceback."""
