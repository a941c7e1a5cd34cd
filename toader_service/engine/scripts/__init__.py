"""Runs what a campaign has written: reactions, their effects, and goals."""
