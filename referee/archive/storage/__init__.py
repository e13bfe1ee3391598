"""The database itself: its connections, its tables and its files."""
