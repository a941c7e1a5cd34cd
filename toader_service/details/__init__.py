"""What there is besides things: the nouns of the prose, parts of things, and ordinaries."""
