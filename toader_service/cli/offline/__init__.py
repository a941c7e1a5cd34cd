"""Commands that need no blog."""
