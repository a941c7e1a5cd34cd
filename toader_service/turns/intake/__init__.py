"""From Tumblr's notes to a ballot: fetching replies, reading them, and who may take part."""
