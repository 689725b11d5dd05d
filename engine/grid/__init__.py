"""The geometry of the square grid. It counts in squares, and knows no rules."""
