"""Live tables, which stand beside the chain. Only closing one writes to it."""
