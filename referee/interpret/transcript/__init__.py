"""A text that reads as a transcript may not have been meant as one. What that leaves in doubt."""
