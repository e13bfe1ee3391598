"""Checking the chain, and what is derived from it."""
