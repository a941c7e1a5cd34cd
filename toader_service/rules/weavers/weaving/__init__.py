"""Powers: who has them, using them, and what each does."""
