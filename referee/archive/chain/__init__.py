"""The append-only chain, and all that is written to it."""
