"""Ways of getting about besides walking."""
