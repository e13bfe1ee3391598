"""Reads questions about the rules."""
