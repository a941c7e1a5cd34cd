"""Pixels, with no knowledge of scenes: colours, the canvas, stamps and lettering."""
