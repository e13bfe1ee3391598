"""Signed statements of what the archive holds, which a player can check without it."""
