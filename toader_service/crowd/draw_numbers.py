"""A draw that anyone can check.

Each post shows the hash of the next draw's secret, and the next post reveals the secret. A blog's
number is the HMAC of its name under the secret, and the lowest number wins.
"""

import hashlib
import hmac
import secrets

SECRET_LENGTH = 32
ALIAS_LENGTH = 10
SHOWN = 16  # digits of a number that are printed


def new_key() -> str:
    return secrets.token_hex(32)


def secret_for(key: str, turn: int) -> str:
    """The secret of the draw that decides this turn. It tells nothing of the key."""
    return _hmac(key, f"draw {turn}")[:SECRET_LENGTH]


def alias(key: str, blog: str) -> str:
    """Stands for a blog in saved games, and tells nothing of it without the key."""
    return _hmac(key, f"alias {blog}")[:ALIAS_LENGTH]


def commitment(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def number(secret: str, blog: str) -> str:
    """In hexadecimal of a fixed length, so that numbers sort as text."""
    return _hmac(secret, blog.lower())


def _hmac(key: str, message: str) -> str:
    return hmac.digest(key.encode(), message.encode(), "sha256").hex()
