"""Other editions of the lessons."""
