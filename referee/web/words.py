"""The words that the pages' scripts need, in the page's language."""

from typing import Any

from referee.language import _
from referee.web.cards import card_faces
from referee.wording.words import place_text


def script_words() -> dict[str, Any]:
    return {
        "cards": card_faces(),
        "places": [place_text(place) for place in (1, 2, 3, 4)],
        "gone": {"out": _("out"), "frozen": _("frozen"), "stuck": _("stuck"), "left": _("left the hand")},
        "offline": _("The referee cannot be reached. Nothing is lost; try again when you are back online."),
        "waiting": _("No connection. Everything is kept on this device and will be checked when it is back."),
        "handColumn": _("Hand"),
        "signIn": _("Sign in"),
        "pickTable": _(
            "Pick the cards on the table, then tap the second tray. Leave the table empty to ask about a lead."
        ),
        "whoMoved": _("It is not clear who made a move. Tap that player, or undo it."),
        "matchOver": _("The match is over, and goes to {players}."),
        "brokenLink": _("This link is cut short or damaged, so its record cannot be read."),
        "needsKey": _("Saving needs a key. What you have entered is kept."),
        "lineAt": _("Line {line}"),
        "hand": _("Hand {hand}"),
        "moveOf": _("Move {move} of {count}"),
        "beforePlay": _("Before the first move"),
        "turn": _("to play"),
        "leads": _("to lead"),
        "passed": _("passed"),
        "pass": _("pass"),
        "leaves": _("leaves"),
        "cardCount": _("{count} in hand"),
        "playedBy": _("Played by {player}"),
        "emptyTable": _("Nothing on the table"),
        "whoLeads": _("Tap the player who leads."),
        "playerLeads": _("{player} leads."),
        "playerAnswers": _("It is {player}'s turn."),
        "nextPlayer": _("Next player"),
        "handOver": _("The hand is over: {places}."),
        "handCancelled": _("The hand is cancelled."),
        "showLeft": _("To score it, tap each player who still holds cards, and enter them."),
        "total": _("Total"),
        "points": _("{points} pts"),
        "play": _("Play"),
        "cardsLeft": _("Left in hand"),
        "startAgain": _("Throw this game away and start a new one?"),
        "nothingYet": _("Nothing has been recorded yet."),
        "tapPlace": _("Hand {hand}, {player}: {state}"),
        "noPlace": _("no place yet"),
        "details": _("Chops, leftovers and sums"),
        "addChop": _("Add a chop"),
        "chopAgain": _("Chopped again"),
        "addLeft": _("Add leftovers"),
        "frozen": _("Frozen"),
        "instantWin": _("Won at the deal"),
        "countLeft": _("Cards left"),
        "remove": _("Remove"),
        "removeHand": _("Remove this hand"),
        "askChopped": _("Who was chopped, and what had they played?"),
        "askChopper": _("Who chopped it, and with what?"),
        "askLeft": _("Who was left with twos or bombs, and which?"),
        "yes": _("Yes."),
        "no": _("No."),
        "pickPlay": _("Pick the cards to be played."),
        "withdrawn": _("Every shared address of this match has been withdrawn."),
    }
