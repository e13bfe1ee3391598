"""The rows that are derived from the chain, and what is read from them."""
