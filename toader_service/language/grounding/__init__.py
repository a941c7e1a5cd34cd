"""From a phrase to a thing, a place or a direction."""
