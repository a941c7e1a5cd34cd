"""Which of a player's words may be printed: once in a quotation, or for good in the game's voice.

A word is printed only if it is known to be safe. Griefing, which decides what is played, is apart.
"""
