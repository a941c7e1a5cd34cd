"""What happens to things whoever acts: fire, water, force, locks, conditions and time."""
