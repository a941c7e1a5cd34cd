"""Standing orders and traits: who gave them, when they act, and what they may do."""
