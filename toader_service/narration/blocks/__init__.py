"""The parts of a post beside its story: credits, changes, sheets, dice and example replies."""
