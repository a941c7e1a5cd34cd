"""Bans, filters, removals, takedowns and forgetting. `turns.moderation` holds each turn to them."""
