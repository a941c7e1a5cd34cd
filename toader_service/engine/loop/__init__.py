"""The order in which things happen: the rounds, and how the lead spends one post."""
