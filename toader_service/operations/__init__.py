"""What the operator does. A function that changes a game logs its action, and commits."""
