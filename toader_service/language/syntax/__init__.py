"""The parts of a clause: whether it asks for anything, its verb, its phrases and its conditions."""
