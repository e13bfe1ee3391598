"""Answers questions about the rules. Whatever can be tried on the judge is tried, and not written down again."""
