"""Going back to a backup, without contradicting the blog or undoing moderation."""
