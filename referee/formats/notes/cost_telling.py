"""Parts a question about a cost into what happened, and who is asked to pay or be paid."""

from dataclasses import replace
from itertools import pairwise

from referee.formats.notes.cards import Style
from referee.formats.notes.cost_words import PRONOUNS, CostWords, Term
from referee.formats.notes.words import Words
from referee.game.cards import SUITS, TWO, rank_of
from referee.game.combinations import Play
from referee.game.presets import PRESETS
from referee.judge.costs import SEATS, Cost

PEOPLE = (*PRONOUNS, "name")
ROLES = ("chopper", "victim", "winner")
CHOPPING = ("chops", "chopping", "chops_again")
VERBS = (*CHOPPING, "beats")
PAYING = ("pays", "gets", "costs")
_OF_A_PRICE = ("how_much", "price", "points", "amount")
ASKING = (*PAYING, *_OF_A_PRICE, "who", "tag")
_POSSESSIVES = {"my": "me", "your": "you", "his": "other"}
_AS = {"what": "how_much", "loses": "pays", "earns": "gets", "counts": "costs", "anything": "price"}


class Unclear(Exception):
    """The words can be taken in more than one way, or in none."""


def person(term: Term | None) -> str | None:
    return None if term is None else term.text if term.sense == "name" else term.sense


def too_many_twos(plays: list[Play]) -> bool:
    return sum(rank_of(each) == TWO for play in plays for each in play.cards) > len(SUITS)


def among(cost: Cost, people: dict[int, str | None], asked: dict[str, int]) -> Cost:
    names = tuple(None if people.get(seat) in PRONOUNS else people.get(seat) for seat in range(SEATS))
    you = next((seat for seat, player in people.items() if player == "me"), None)
    return replace(cost, names=names, you=you, payer=asked.get("payer"), payee=asked.get("payee"))


def _plainer(terms: list[Term], language: str) -> list[Term]:
    """Without the words that say nothing, and with one sense for those that have two."""
    kept: list[Term] = []
    said = [term._replace(sense=_AS.get(term.sense, term.sense)) for term in terms]
    said = [term for term in said if term.sense != "filler" and term.sense not in PRESETS]
    articles = {term.end for term in terms if term.sense == "filler" and term.text in ("a", "an")}
    for term, following in pairwise([*said, Term("apart", 0, 0)]):
        of_a_verb = following.sense in VERBS and following.start not in articles
        if term.sense in _POSSESSIVES and following.sense != "name":
            owner = term._replace(sense=_POSSESSIVES[term.sense])
            kept += [owner, term._replace(sense="owns")] if following.sense in ("cards", "left", *CHOPPING) else [owner]
        elif language == "en" and term.sense in ("is", "gets") and of_a_verb:
            kept.append(term._replace(sense="is"))
        elif term.sense == "chops" and term.text == "bomb" and term.start in articles:
            kept.append(term._replace(sense="bomb"))
        elif term.sense == "gets" and following.sense in ("frozen", "left"):
            continue
        elif not (
            term.sense in _POSSESSIVES or (term.sense == "is" and (language == "en" or following.sense in ASKING))
        ):
            kept.append(term)
    return kept


class Telling:
    """`written` has a term for every word, and `terms` those that say something."""

    def __init__(self, words: Words, style: Style) -> None:
        self.words, self.style = words, style
        readings = {code: list(CostWords(words, style, code).terms()) for code in ("en", "vi")}
        self.language = min(readings, key=lambda code: sum(term.sense == "unknown" for term in readings[code]))
        self.written = readings[self.language]
        self.terms = _plainer(self.written, self.language)

    def all(self, *senses: str) -> list[Term]:
        return [term for term in self.terms if term.sense in senses]

    def wrote(self, *senses: str) -> bool:
        return any(term.sense in senses for term in self.written)

    def story_and_sides(self) -> tuple[list[Term], dict[str, str]]:
        """What happened; and the payer and the payee, where it asks about them."""
        terms, sides = list(self.terms), dict[str, str]()

        def take(at: int, side: str) -> None:
            if 0 <= at < len(terms) and terms[at].sense in (*PEOPLE, *ROLES):
                if sides.setdefault(side, person(terms[at]) or "") != person(terms[at]):
                    raise Unclear
                terms[at] = terms[at]._replace(sense="apart")

        def senses(start: int, end: int) -> set[str]:
            return {term.sense for term in terms[max(start, 0) : max(end, 0)]}

        for at, term in enumerate(self.terms):
            if term.sense not in PAYING:
                continue
            before, after = ("payee", "payer") if term.sense == "gets" or term.text == "paid" else ("payer", "payee")
            if not senses(at - 2, at - 1) & {"of", "by", *VERBS}:
                take(at - 1, before)
            behind = at + 1 + (senses(at + 1, at + 2) <= {*_OF_A_PRICE})
            if not senses(behind + 1, behind + 2) & {"owns", "plays", "is", "left", "frozen", *VERBS}:
                take(behind, "payer" if term.sense == "costs" else after)
        return [term._replace(sense="apart") if term.sense in ASKING else term for term in terms], sides

    def implied(self, sides: dict[str, str], people: list[str | None]) -> dict[str, str]:
        """Vietnamese leaves out the subject: “tui chặt heo nó, có phải trả không” asks whether I pay."""
        verbs, named = {term.sense for term in self.all("pays", "gets")}, {*filter(None, people)}
        if sides or len(verbs) != 1 or self.language != "vi" or self.all("who") or not named:
            return sides
        if "me" not in named and len(named) > 1:
            if self.all("how_much"):
                return sides
            raise Unclear
        return {"payer" if "pays" in verbs else "payee": "me" if "me" in named else named.pop()}
