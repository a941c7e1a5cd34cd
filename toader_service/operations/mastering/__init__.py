"""Game-mastering: reviewing a held turn, changing the world, and rewinding."""
