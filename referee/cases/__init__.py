"""Seeded positions and finished hands, with the referee's word on each, for testing another engine."""
