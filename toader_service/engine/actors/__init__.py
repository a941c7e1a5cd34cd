"""Creatures: what they notice, know, feel, carry, hold and decide to do."""
