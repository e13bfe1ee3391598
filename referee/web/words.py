"""The words that the pages' scripts need, in the page's language."""

from typing import Any

from referee.language import _
from referee.web.cards import card_faces
from referee.wording.standing import GONE
from referee.wording.words import place_text


def script_words() -> dict[str, Any]:
    return {
        "cards": card_faces(),
        "places": [place_text(place) for place in (1, 2, 3, 4)],
        "gone": {how: _(word) for how, word in GONE.items()},
        "offline": _("The referee cannot be reached. Nothing is lost; try again when you are back online."),
        "waiting": _("No connection. Everything is kept on this device and will be checked when it is back."),
        "handColumn": _("Hand"),
        "signIn": _("Sign in"),
        "whoMoved": _("It is not clear who made a move."),
        "brokenLink": _("This link is cut short or damaged, so its record cannot be read."),
        "needsKey": _("This needs a key. What you have entered is kept."),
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
        "tapPlaces": _("Tap the players in the order in which they went out. Tap again to take a place back."),
        "typeScores": _("Type each player's score, and 0 where it is nothing. The referee adds them up."),
        "typeScore": _("Score of {player} in hand {hand}"),
        "flipSign": _("Change the sign for {player} in hand {hand}"),
        "satOut": _("sat out"),
        "dealtIn": _("Dealt in"),
        "whoPlays": _("Who is dealt in?"),
        "changeHand": _("Change this hand"),
        "blamed": _("One pays for all (đền)"),
        "onThree": _("The winner went out on the 3♠"),
        "moveUp": _("Move up: {kind}"),
        "moveDown": _("Move down: {kind}"),
        "copied": _("The link has been copied."),
        "copyByHand": _("The address is selected. Copy it from there."),
        "withdrawn": _("Every shared address of this match has been withdrawn."),
        "cancel": _("Cancel"),
        "asking": _("Asking the referee…"),
        "outOfDate": _("Out of date: the record or the rules have changed since this ruling."),
        "notLive": _("No connection. This may be out of date, and will catch up by itself."),
        "noLongerShown": _("This game is no longer being shown. This is how it last stood."),
        "notLiveBadge": _("not live"),
        "brokenRules": _("The rules in this address cannot be read. If the link was cut short, ask for it again."),
        "app": {
            "saving": _("Saving the app for use with no network…"),
            "ready": _("It works with no network too. Add it to your home screen from the browser's menu."),
            "updated": _("A new version is ready. It takes over once every page of the app has been closed."),
            "unsaved": _("The app could not be saved on this device, so it needs a network to open."),
        },
        "inForce": _("This device keeps these rules until you change them."),
        "inForceWith": _("This device keeps these rules until you change them, with your own: {options}."),
        **_of_the_picture(),
        **_of_the_archive(),
        **_of_any_game(),
        **_of_a_record(),
        **_of_a_sheet(),
    }


def _of_the_picture() -> dict[str, Any]:
    return {
        "you": _("you").capitalize(),
        "everyone": _("Everyone"),
        "playerNumber": _("Player {number}"),
        "addPlayer": _("Add a player"),
        "marks": {"lead": _("Lead"), "out": _("Last cards")},
        "before": {"out": _("Out already"), "passed": _("Had passed")},
        "fault": _("A fault was found here"),
        "tapCards": _("Tap the cards. Use the top row where the suit is not known."),
        "removeCard": _("Remove {card}"),
        "anySuit": _("{rank}, suit not known"),
        "makeAMove": _("A move"),
        "bringBack": {
            "written": _("Bring back what I first wrote"),
            "tapped": _("Bring back the moves that I tapped in"),
        },
        "dismiss": _("Dismiss"),
        "nameOf": _("Name of player {number}"),
        "samePerson": _("Same person as…"),
        "seatEarlier": _("Seat {player} earlier"),
        "removePlayer": _("Remove {player}"),
    }


def _of_the_archive() -> dict[str, Any]:
    return {
        "uploads": {
            "stored": _("Stored."),
            "duplicate": _("Already in the archive."),
            "skipped": _("This was stored before, and then voided or corrected, so it has not been stored again."),
            "refused": _("Not stored."),
            "summary": _("Stored: {stored}. Already there: {duplicate}. Skipped: {skipped}. Refused: {refused}."),
            "done": _("Done. Show the list anew."),
        },
        "answerOnCheck": _("See how it was read, and answer"),
        "nothingCorrected": _("This is the same as the stored match, so nothing was saved, and no reason either."),
        "going": {
            "matches": _("The match {it}"),
            "tables": _("The live table of {it}"),
            "merges": _("The merge of {one} and {other}"),
            "repayments": _("A repayment from {one} to {other}"),
        },
        "stillMerged": _("They are also in a merge or a repayment."),
        "unscored": _("some hands unscored"),
        "winner": _("winner"),
        "audit": {
            "going": _("Matches checked so far: {checked}."),
            "ok": _("Nothing is wrong. Matches checked: {checked}."),
            "failed": _("The archive is damaged. Matches checked: {checked}. Problems: {problems}."),
            "match": _("See the match"),
        },
        "storeAnyway": _("Store it anyway"),
        "erased": _("This match is erased. Backups, exports and the file that it came from still hold its names."),
        "stillNamed": _("{player} is still named in matches ({matches}) or live tables ({tables})."),
    }


def _of_any_game() -> dict[str, Any]:
    return {
        "slow": _("Waiting for the referee. You can go on, and nothing is lost."),
        "waitingUnkept": _("No connection, and this browser keeps nothing. Leave this page open until it is back."),
        "noStorage": _("This browser keeps nothing, so the game is lost if you leave this page. Download it first."),
        "onlyHere": _("For now, this game is kept only on this device."),
        "signInAgain": _("Sign in again to keep it on the service."),
        "penWithdrawn": _("Its code was withdrawn or has lapsed, so ask the scorer for a new one."),
        "chooseFirst": _("First choose which device has the game right."),
        "fates": {
            "empty": _("Nothing was recorded in the last game."),
            "saved": _("The last game is saved in the archive."),
            "listed": _("The last game has not been saved. It stays on the service, and can be taken up again here."),
            "kept": _("The last game stays on this device, and can be taken up again here."),
            "lost": _("This device cannot keep the last game, so starting another throws it away."),
        },
        "goOn": _("Go on"),
        "drop": _("Throw away"),
        "dropGame": _("Throw “{name}” away for good?"),
        "handoverLapsed": _("This code no longer opens a game. Ask the scorer for a new one."),
        "watchCode": {
            "title": _("Show to the table"),
            "how": _("Scan this to follow the turns and the score. It shows nobody's cards, and can change nothing."),
        },
        "handoverCode": {
            "title": _("Hand over"),
            "how": _("Scan this with the device that will keep the score. It can record and save this game alone."),
        },
        "eveningCode": {
            "title": _("Send this evening"),
            "how": _("The whole evening is in this link. Whoever opens it gets a copy, which does not follow yours."),
        },
        "nextCode": _("Code {number} of {count}: show the next"),
        "scanTheNext": _("This device has {has} of the evening's {count} codes. Scan the next."),
        "notSaved": _("Not saved yet."),
        "isSaved": _("Saved to the archive."),
        "changedSinceSaved": _("Changed since it was saved."),
        "seeSaved": _("See the saved match"),
        "saveUnscored": _("These hands are not scored, so the totals are not final: {hands}."),
        "saveAnyway": _("Save anyway"),
        "savedBefore": _("This game was saved before, and has changed since."),
        "howToSave": {"replace": _("Replace the saved match"), "another": _("Save as another match")},
    }


def _of_a_record() -> dict[str, Any]:
    return {
        "takeBack": _("Take it back"),
        "keepIt": _("Keep it"),
        "nextHand": _("Next hand"),
        "leaveHand": _("Go on only if this hand is over at the table. If it is not, it will have no score."),
        "whoseTap": _("Whose move was “{tap}”?"),
        "afterTheEnd": _("“{tap}” came after the hand was over. Where does it belong?"),
        "leftWith": _("Left with {player}"),
        "moreWarnings": _("+{count} more"),
        "tapped": _("The next move is {player}'s."),
        "pickLeft": _("Pick all the cards that {player} still holds: {picked} of {count}."),
        "toEnter": _("{count} to enter"),
        "enterLeft": _("Enter the cards left"),
        "later": _("Later"),
        "handUnscored": _("Hand {hand} is not in the points yet: it needs the cards that were left."),
        "handUnfinished": _("Hand {hand} was not recorded to its end, so it is not in the points."),
        "handScore": _("This hand's score"),
        "owedSoFar": _("Owed for chops so far"),
    }


def _of_a_sheet() -> dict[str, Any]:
    return {
        "soFar": _("So far"),
        "notScored": _("Not scored yet: {missing}."),
        "badCount": _("{player} cannot have “{typed}” cards left."),
        "badScore": _("The score of {player} must be a whole number, not “{typed}”."),
        "leftOut": _("The totals leave out the hands that are not scored: {hands}."),
        "handRemoved": _("Hand {hand} was removed."),
        "placesCleared": _("Places of hand {hand} were taken back."),
        "factRemoved": _("Removed."),
        "playersChanged": _("What was noted of those who sat out was removed."),
        "putBack": _("Put it back"),
        "choosePlayer": _("Choose a player"),
    }
