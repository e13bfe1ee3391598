"""Why some words of a note are refused. Each message quotes them, and says what to write instead."""

from enum import Enum

from referee.formats.notes.span import Span
from referee.formats.text import Rewrite, Unreadable
from referee.language import N_, _
from referee.problem import clipped


class Why(Enum):
    NOT_A_MOVE = N_("“{words}” is not understood as a move. Write it as a name and its cards, as in “An: 7 8 9”.")
    NOT_A_NAME = N_("“{words}” does not look like a name. List the players first, as in “Players: An, Bình”.")
    WHO_PLAYED = N_("It is not clear who played “{words}”. Put a name before each move.")
    WHO_IS_MEANT = N_("It is not clear who is meant by “{words}”. Write the player's name.")
    ONE_OR_TWO = N_(
        "“{words}” may be a player who was named before. Write each name the same way throughout, "
        "or list the players first, as in “Players: An, Bình”."
    )
    SAID_AGAIN = N_("“{words}” may only speak again of a move above. If so, take it out. If not, write it as “An: 7”.")
    WHOSE_COLUMN = N_("It is not clear whose column “{words}” is in. Write each move after its player's name.")
    CORRECTS_WHAT = N_("It is not clear what “{words}” corrects. Mend the move itself, and take this out.")
    PLAYED_OR_HELD = N_("“{words}” could be a play or cards in a hand. Write “played” or “still held”.")
    BEATS_WHAT = N_("“{words}” answers a play that is not told. Write that one first, as in “An played K K”.")
    SUIT_DECIDES = N_("“{words}” may tell a suit that decides this. Write each card with its suit.")
    UNTOLD_PASS = N_("“{words}” speaks of a pass that is not among the moves. Write it where it was made.")
    HEARSAY = N_("“{words}” tells of a move that is not among those before it. If it was made, write it in its place.")
    OTHER_LEADER = N_("“{words}” is not by the player who is said to go first. Write the first move too.")
    GAP = N_("“{words}” suggests that moves are missing here. Write them in, or check each part on its own.")
    MAY_BE_OUT = N_("“{words}” may say that somebody went out. Write “out” after their last cards, as in “An: 2♥ out”.")
    OTHER_HAND = N_("“{words}” may start another hand. If so, put a heading such as “Hand 2” above it.")
    OTHER_ORDER = N_("“{words}” suggests that the moves are not in order. Write them from first to last.")
    OTHER_GAME = N_("“{words}” sounds like another game. The referee knows only Tiến Lên.")
    DISPUTED = N_("“{words}” disputes what happened. Write only the moves that everybody agrees on.")
    IN_DOUBT = N_("“{words}” leaves open what happened. Write only the moves that are certain, in their order.")
    ABOUT_TURNS = N_(
        "“{words}” is about whose turn it was. To have turns checked, take it out, write every pass, and add "
        "“Players:” in playing order and “Passes: recorded”."
    )
    UNKNOWN_RULE = N_(
        "“{words}” seems to state a rule, but not one that is understood for certain. "
        "Take it out and choose the rules apart, or write them as in “Rules: standard, pass=turn”."
    )


def refusal(why: Why, span: Span, *rewrites: Rewrite) -> Unreadable:
    return span.unreadable(_(why.value, words=clipped(span.text)), *rewrites)
