"""What was assumed in reading a note."""

from typing import Any

from referee.language import N_, _, listed
from referee.wording.options import option_text, preset_text
from referee.wording.words import SUIT_NAMES, SUIT_SYMBOLS, money, play_text

_ASSUMED = {
    "rules": N_("No rules are named, so {rules} are used."),
    "you": N_("“{written}” is you, the writer."),
    "same_player": N_("“{written}” is {player}."),
    "typo": N_("“{written}” is read as “{meant}”."),
    "correction": N_("This corrects the move on line {corrected}."),
    "plural": N_("“{written}” is read as {cards}."),
    "letter_c": N_("The letter c is read as {suit}."),
    "higher_suit": N_("No suits are given, so {cards} is taken to be higher than the play before it."),
    "deal": N_("The long lists of cards at the top are the deal."),
    "remaining": N_("The lists of cards at the top are what each player still held."),
    "columns": N_("Each row is read from left to right. An empty cell is no move, and a dash is a pass."),
    "in_turn": N_("A move with no name is by the player whose turn it was."),
    "seating": N_("The playing order is as listed: {players}."),
    "one_player": N_("Only one player is named, so “{player}” stands for somebody else at the table."),
    "later_hand": N_("This is not the match's first hand, so {player} may open with anything."),
    "first_hand": N_("This is the opening of the match's first hand."),
    "as_written": N_(
        "These scores follow no rules that the referee was given, so each hand is taken as written and the sums are "
        "checked. To have the scores checked too, name the rules, as in “Rules: mien-nam”."
    ),
    "lowest_wins": N_("The lowest total wins."),
    "counts_against": N_("The scores look like penalties, so the lowest total is taken to win."),
    "running_totals": N_("The numbers are running totals, so a hand's scores are the changes from the hand before."),
    "carried_over": N_("“{label}” has the totals from before the first hand, which count toward the last."),
    "extra": N_("A row such as “{label}” is added to the hand above it."),
    "cancelled": N_("A hand that its note calls off scores nothing."),
    "points_not_places": N_("The numbers are points."),
    "last_is_totals": N_("The last numbers are the totals, not a hand."),
    "blank_is_zero": N_("A score that is left out, or a dash, is 0."),
    "blank_is_absent": N_("Where a hand has its 0, or more than four take turns, a player with no score sat out."),
    "zero_is_absent": N_("Where more than four players have a number, those with 0 are taken to have sat out."),
    "place_left_out": N_("{player} has no place written, and takes the one that is free."),
    "worksheet": N_("The worksheet “{name}” is read, and not {others}."),
    "hidden_left_out": N_("Some hidden rows or columns of the worksheet are left out."),
    "hidden_rows": N_("The worksheet has hidden rows, which are counted like the others."),
    "cell_comments": N_("The comments on its cells are not read."),
    "merged_cells": N_("A number that is merged over several cells is read in each of them."),
    "placeholders": N_("Every formula was saved as 0, to be worked out on opening. The referee has done the sums."),
    "cells_beyond": N_("The worksheet has a few cells far from the rest, which are not read."),
    "passes_told": N_("The note is about whose turn it was, so nobody has passed but where it says so."),
    "winner_takes_all": N_("The player with no number won the hand, and gets what the others pay."),
    "balanced": N_("The players whom a hand does not name share what it takes to balance it."),
    "winner_has_none": N_("The player with no number won the hand, and scores 0."),
    "wrong_subtotal": N_("“{row}” is not counted, and is not the sum of the hands above it."),
    "thousands": N_("Other amounts are in thousands, so “{amount}” and the like are too."),
    "ranks_supposed": N_("This bomb's ranks are not given, so {cards} stands for it."),
    "money": N_("The sheet is in money, and is read at {stake} a point."),
}


def assumption_message(assumption: dict[str, Any]) -> str:
    code, values = assumption["code"], dict(assumption["data"])
    if code == "rules_in_words":
        rule = preset_text(values["preset"]) if "preset" in values else option_text(values["option"], values["value"])
        return _("This is taken as the table's rule: {rule}.", rule=rule)
    if code == "money":
        values["stake"] = money(values["amount"], values.get("unit"))
    if "cards" in values:
        values["cards"] = play_text(values["cards"], True)
    if "suit" in values:
        values["suit"] = f"{_(SUIT_NAMES[values['suit']])} ({SUIT_SYMBOLS[values['suit']]})"
    if "players" in values:
        values["players"] = ", ".join(values["players"])
    if "others" in values:
        values["others"] = listed(f"“{name}”" for name in values["others"])
    return _(_ASSUMED[code], rules=preset_text("standard"), **values)
