"""The story so far, as a static site."""
