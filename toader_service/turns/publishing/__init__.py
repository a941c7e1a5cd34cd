"""From what happened to a post on the blog, exactly once."""
