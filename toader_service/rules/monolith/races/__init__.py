"""The races, and what is particular to each."""
