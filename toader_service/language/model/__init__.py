"""The language model: its files, its encoder, our tuning, and what it is asked."""
