"""How things, places, steps and players' quotations are put into words."""
