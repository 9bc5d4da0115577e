import secrets


def new_revision() -> int:
    """A mark that changes with a row, and keys what is cached about it.

    It is random rather than counted, because a rollback or a restore would give a count out twice.
    """
    return secrets.randbits(48)
