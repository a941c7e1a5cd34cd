"""The ground and getting about on it: squares, heights, sight, walking, falling and arriving."""
