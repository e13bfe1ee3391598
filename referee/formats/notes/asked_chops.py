"""A question about what a chop costs."""

from itertools import pairwise

from referee.formats.notes.chop_chains import Chain
from referee.formats.notes.cost_telling import ROLES, VERBS, Telling, Unclear, among, too_many_twos
from referee.game.combinations import Play
from referee.judge.costs import SEATS, Cost


def cost_of_a_chop(telling: Telling) -> Cost:
    story, sides = telling.story_and_sides()
    told = [term for before, term in pairwise([story[0], *story]) if term.sense != "that" or before.sense not in VERBS]
    chain = Chain(told, telling.language)
    links, once = chain.links, len(chain.links) == 2
    if len(links) < 2 or links[0].cards is None or (chain.supposed and telling.all("amount")):
        raise Unclear
    plays = [Play(link.cards.examples[0]) for link in links if link.cards]
    if not all(play.shape for play in plays) or too_many_twos(plays):
        raise Unclear
    players = [link.player for link in links]
    sides = telling.implied(sides, players)
    if not (once or sides or telling.all("how_much", "who", "amount")) and any(players):
        raise Unclear
    asked = {side: _place_in_a_chop(telling, who, side, players) for side, who in sides.items()}
    keys = [player or at for at, player in enumerate(players)]
    seated = list(dict.fromkeys(keys))
    if len(seated) > SEATS or any(one == other for one, other in pairwise(keys)):
        raise Unclear
    seats = tuple(map(seated.index, keys))
    cost = Cost("chop", tuple(link.cards for link in links), seats)
    people = dict(zip(seats, players, strict=True))
    return among(cost, people, {side: seats[at] for side, at in asked.items()})


def _place_in_a_chop(telling: Telling, who: str, side: str, players: list[str | None]) -> int:
    """Somebody who is not in the story takes the part in it that nobody has."""
    if who in players:
        return players.index(who)
    others = {player for player in players if player not in (None, "me")}
    if who == "other" and len(others) == 1 and None not in players:
        return players.index(others.pop())
    if len(players) > 2 or who == "winner":
        raise Unclear
    if who in ROLES:
        return int(who == "chopper")
    at = int(side == "payee")
    chops = telling.all("chopping") or (telling.language == "vi" and not telling.all("is"))
    if players[at] or (side == "payer" and chops and not players[1]) or (who == "other" and others):
        raise Unclear
    players[at] = who
    return at
