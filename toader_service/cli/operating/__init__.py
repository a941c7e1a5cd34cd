"""Commands that make, run or change a game on a blog."""
