"""The errors that stand for the user's input, as opposed to a fault of ours."""


class InputError(ValueError):
    """A file or option cannot be used. The message names the cause, so it needs no traceback."""


class Diverged(InputError):
    """Training stopped because its cost was no longer a finite number."""
