"""A log that is still being written."""
