"""The pages that need no archive, with the referee itself, as static files for a phone."""
