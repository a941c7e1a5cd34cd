"""From a `Question` to the game master's answer, out of what the party could know."""
