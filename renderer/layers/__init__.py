"""The layers of a picture, from the ground up to the panels and cards."""
