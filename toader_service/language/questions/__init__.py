"""From a clause that asks something to a `Question`: what it asks, and of what."""
