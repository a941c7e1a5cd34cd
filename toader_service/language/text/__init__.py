"""From what was typed to clauses of plain, correctly spelt words."""
