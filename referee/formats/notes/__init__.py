"""The log as a person types it."""
