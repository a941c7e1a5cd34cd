"""A game as JSON and back, through upgrades of the format and renames in its campaign."""
