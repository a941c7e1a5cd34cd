"""Facts about English words that hold in any campaign."""
