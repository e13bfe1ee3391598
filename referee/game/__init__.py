"""The rule book: cards, combinations, rulesets, turns, instant wins and scores."""
