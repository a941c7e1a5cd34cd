"""What comes of an idea that no verb covers: its aim, its merits, its result and what it leaves."""
