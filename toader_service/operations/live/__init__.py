"""Going live: signing in, checking the set-up, and a trial post."""
