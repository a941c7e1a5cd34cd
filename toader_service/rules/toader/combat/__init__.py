"""Attacks, damage and what follows from them."""
