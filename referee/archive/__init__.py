"""The archive: an append-only chain of entries, and what is derived from it."""
