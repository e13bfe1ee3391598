"""The web pages. `served` has them all; those that need no archive also run on a phone by itself."""
