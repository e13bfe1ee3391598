"""What a ruling holds."""
