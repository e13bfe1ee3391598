"""The exact form of a game in text, read and written. Nothing here guesses."""
