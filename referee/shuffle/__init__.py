"""Whether deals look fairly shuffled."""
