"""What a record leaves out: who passed, which cards were never seen, and how a hand may have ended."""
