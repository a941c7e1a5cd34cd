"""Distortions: their course, and what each does to people and places."""
