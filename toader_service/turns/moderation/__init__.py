"""What is kept out of the game and off the blog. It is recorded apart from turns, to last."""
