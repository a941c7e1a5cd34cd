"""Posts outside the game: the rules and announcements."""
