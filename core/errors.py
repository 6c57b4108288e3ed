"""The one kind of error that is shown to users as a message, without a traceback."""


class UserError(Exception):
    """Something the user can put right. The message names the place and the cause."""
