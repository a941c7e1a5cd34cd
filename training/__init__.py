"""Scripts that make the data files which TOADER ships."""
