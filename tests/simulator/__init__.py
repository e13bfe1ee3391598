"""Plays Tiến Lên at random, to give the referee matches whose truth is known.

It takes the presets' options from the referee and shares no other code with it, so it never asks the referee
what is legal.
"""
