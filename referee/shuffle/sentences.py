"""What the tests of the shuffle found, in an organiser's words. None says who or why."""

from collections.abc import Iterator

from referee.game.cards import CODES, THREE_OF_SPADES
from referee.language import N_, _
from referee.shuffle.audit import ENOUGH, Findings
from referee.shuffle.luck import FEWEST_DEALS, MOST_LISTED
from referee.shuffle.odds import Test
from referee.wording.words import SUIT_NAMES, card_text, figure, percent

_PLENTY = 3000
_COUNTS = {
    "twos": N_("Twos made up {observed} of the {out_of} cards dealt to {player}."),
    "high_cards": N_("High cards, from jacks to twos, made up {observed} of the {out_of} cards dealt to {player}."),
    "bombs": N_("{player} was dealt a bomb in {observed} of {out_of} hands."),
    "instant_wins": N_("{player} was dealt an instant win in {observed} of {out_of} hands."),
    "same_player": N_("{observed} of {out_of} cards went back to the player who had them in the hand before."),
    "held_together": N_("Two cards that one player had held came together again {observed} times in {out_of}."),
    "played_together": N_(
        "Two cards played one after the other went to one player in the next deal {observed} times in {out_of}."
    ),
}
_OF_EVERYONE = {
    "bombs": N_("Among all the players, {observed} of {out_of} hands held a bomb."),
    "instant_wins": N_("Among all the players, {observed} of {out_of} hands held an instant win."),
}
_UNTOLD = {
    "seats": N_("Too few deals to tell which cards reach which seat."),
    "repeats": N_("Too few deals to tell whether they repeat."),
    "twos": N_("Too few deals to tell anything of twos, bombs or instant wins."),
    "same_player": N_("Too few deals follow a whole deal to tell whether cards go back to the same player."),
    "held_together": N_("Too few deals follow a whole deal to tell whether a hand's cards stay together."),
    "played_together": N_("Too few deals follow a hand with its moves to tell whether played cards stay together."),
}
_CARRIED_OVER = ("same_player", "held_together", "played_together")


def _count(findings: Findings, test: Test, player: str | None, lucky: tuple[int, int]) -> Iterator[str]:
    assert test.count
    observed, expected = test.count.observed, test.count.expected
    template = _OF_EVERYONE[test.code] if player is None and test.code in _OF_EVERYONE else _COUNTS[test.code]
    yield _(template, player=player, observed=figure(observed), out_of=figure(test.count.out_of))
    fair = {"expected": figure(expected, int(expected < 10)), "low": figure(lucky[0]), "high": figure(lucky[1])}
    if not findings.stands_out(test):
        yield _("Chance gives about {expected}, and anything from {low} to {high} could be luck.", **fair)
        return
    if observed >= 2 * expected:
        yield _("That is {times} times what chance gives.", times=figure(observed / expected, 1))
    elif observed > expected:
        yield _("That is {share} more than chance gives.", share=percent(observed / expected - 1))
    else:
        yield _("That is {share} fewer than chance gives.", share=percent(1 - observed / expected))
    yield _("About {expected} would be usual, and luck explains only {low} to {high}.", **fair)
    if test.code in _CARRIED_OVER:
        yield _("A pack that is not shuffled enough between hands does this.")
    elif player is not None and any(each.code == "seats" and findings.stands_out(each) for each in findings.tests):
        yield _("The cards favour some seats, so this may come from where they sit.")


def _seats(test: Test, stands_out: bool) -> Iterator[str]:
    facts, table = test.facts, {"players": test.facts["players"], "deals": figure(test.deals)}
    gap = {"seat": facts["seat"], "share": percent(facts["share"]), "fair": percent(facts["fair"])}
    if test.code == "suits":
        if stands_out:
            yield _("In {deals} deals to {players} players, some suits favour some seats.", **table)
        else:
            yield _("In {deals} deals to {players} players, no suit favours a seat beyond luck.", **table)
        suit = _(SUIT_NAMES[facts["what"]])
        yield _("The widest gap: seat {seat} got {share} of the {suit}, where chance gives {fair}.", suit=suit, **gap)
        return
    if stands_out:
        yield _("In {deals} deals to {players} players, some cards favour some seats.", **table)
    else:
        yield _("In {deals} deals to {players} players, no card favours a seat beyond luck.", **table)
    card = card_text(facts["what"])
    yield _(
        "The widest gap: seat {seat} got the {card} in {share} of them, where chance gives {fair}.", card=card, **gap
    )
    if stands_out and (facts["what"], facts["seat"]) == (CODES[THREE_OF_SPADES], 1):
        yield _("Records that list the player who leads as the first would give this too.")


def _repeats(test: Test) -> Iterator[str]:
    if not (repeated := test.facts["repeated"]):
        yield _("No deal comes up twice among the {deals}.", deals=figure(test.deals))
        return
    counts = {"repeated": figure(repeated), "deals": figure(test.deals)}
    yield _("An earlier deal comes up again in {repeated} of the {deals}, where chance gives none.", **counts)
    first, again = (_("hand {hand} of match {id}", hand=at.hand, id=at.match_id) for at in test.facts["example"])
    yield _("The first is {again}, with the cards of {first}.", again=again, first=first)
    yield _("A program with too few seeds does this. So does a game that was stored twice, or dealt again on purpose.")


def sentence(findings: Findings, test: Test, player: str | None) -> str:
    if test.p is None and (players := test.facts.get("players")):
        return _("Too few deals to {players} players to tell which cards reach which seat.", players=players)
    if test.p is None:
        return _(_UNTOLD[test.code])
    if lucky := findings.lucky(test):
        return " ".join(_count(findings, test, player, lucky))
    return " ".join(_repeats(test) if test.code == "repeats" else _seats(test, findings.stands_out(test)))


def summary(findings: Findings) -> str:
    deals = figure(findings.deals)
    if not findings.deals:
        return _("Too few deals to tell: no match was found whose deal lists every player's cards, with their suits.")
    if findings.suspicious:
        return _(
            "Something in these {deals} deals is beyond luck: fair shuffling gives such a result less than 1 time in "
            "100. Look at how the cards are shuffled, and at which games get recorded. It shows nobody's intent.",
            deals=deals,
        )
    if findings.too_few:
        return _(
            "Too few deals to tell. Nothing stands out in the {deals} so far, but most faults take {enough} or more to "
            "show.",
            deals=deals,
            enough=ENOUGH,
        )
    if findings.deals < _PLENTY:
        return _("Nothing stands out in these {deals} deals. A slight fault would take thousands to show.", deals=deals)
    return _("Nothing stands out in these {deals} deals: they look fairly shuffled.", deals=deals)


def remarks(findings: Findings, partial: int, damaged: int) -> Iterator[str]:
    if partial:
        yield _("Hands left out because their deal is not whole: {count}.", count=figure(partial))
    if findings.copies:
        yield _("Hands left out as a second record of the same game: {count}.", count=figure(findings.copies))
    if damaged:
        yield _("Matches left out because they fail their audit: {count}. The list marks them.", count=figure(damaged))
    if findings.unlisted:
        yield _(
            "Every player with {fewest} deals or more was tested. The {most} with most deals are listed, and any whose "
            "cards come near to standing out.",
            fewest=FEWEST_DEALS,
            most=MOST_LISTED,
        )
