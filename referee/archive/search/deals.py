"""The whole deals of the stored matches, and what the tests of the shuffle make of them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection, select

from referee.archive.audits.flags import FLAGGED
from referee.archive.chain.entries import LINKS, Link, stored_link
from referee.archive.chain.record import MALFORMED, Data, Record
from referee.archive.search.merges import Merges, id_in, player_key
from referee.archive.search.pages import Filters, filtered
from referee.archive.search.players import shown
from referee.archive.storage.schema import entries, matches
from referee.formats.names import search_key
from referee.game.cards import BIT, BY_CODE
from referee.game.instant_wins import FIRST_HAND_ONLY
from referee.game.ruleset import Ruleset
from referee.shuffle.audit import Findings, ShuffleAudit
from referee.shuffle.deal import HandBefore, Origin, WholeDeal
from referee.shuffle.odds import Test
from referee.shuffle.sentences import remarks, sentence, summary

_BITS = {code: BIT[card] for code, card in BY_CODE.items()}
_AT_ONCE = 500


def _whole(dealt: dict[str, list[str]], players: list[str], rules: Ruleset) -> list[int]:
    """Empty unless every player has the right number of cards, each with its suit and none twice."""
    cards = [dealt.get(player, []) for player in players]
    least, most = rules.dealt_at(len(players)), rules.most_dealt_at(len(players))
    hands = [sum(map(_BITS.__getitem__, held)) for held in cards]
    is_whole = all(least <= len(held) <= most for held in cards) and sum(hands).bit_count() == sum(map(len, cards))
    return hands if is_whole else []


def _pile(hand: Data) -> list[int]:
    played = (_BITS[code] for move in hand.get("moves", ()) for code in move.get("cards", ()))
    return list(dict.fromkeys(filter(None, played)))


@dataclass
class _Reader:
    """A match goes on from the one before it where their players are the same, as when each hand is stored alone."""

    merges: Merges
    partial: int = 0
    before: HandBefore | None = None
    before_among: set[str] = field(default_factory=set)

    def deals_in(self, record: Record) -> Iterator[WholeDeal]:
        log, rules, players = record.log, record.rules, record.log["players"]
        people = {name: self.merges.person(player_key(name, log.get("player_ids", {}).get(name))) for name in players}
        if len(everyone := set(people.values())) < len(people):
            people = {name: player_key(name) for name in players}
        if everyone != self.before_among:
            self.before, self.before_among = None, everyone
        bombs = tuple(kind for kind, beaten in rules.bombs.items() if kind and beaten)
        wins = tuple(kind for kind in rules.instant_wins if kind not in FIRST_HAND_ONLY)
        names, day = tuple(map(search_key, players)), record.day if "played_at" in log else None
        for number, hand in enumerate(log["hands"], 1):
            players = hand.get("players", players)
            whole = _whole(hand.get("deal", {}), players, rules)
            hands = dict(zip(map(people.__getitem__, players), whole, strict=False))
            pile = _pile(hand)
            # A record that lacked the deal may have been stored just before the whole one.
            before = None if self.before and pile and self.before.pile == pile else self.before
            self.before = HandBefore(hands, pile)
            if not hands:
                self.partial += 1
                continue
            play = bytes(map(int.bit_length, pile)) if pile or "instant_win" in hand else None
            marks = log.get("external_id"), day, number if len(log["hands"]) > 1 else None
            origin = Origin(record.id, number, names, play, marks)
            yield WholeDeal(hands, origin, bombs, wins, before, "seating" not in log)


@dataclass
class DealsAudit:
    """`partial` counts the hands without a whole deal, and `damaged` the matches that could not be trusted."""

    findings: Findings
    names: dict[str, str]
    partial: int
    damaged: int

    def _listed(self, test: Test) -> Data:
        findings, player = self.findings, self.names.get(test.player or "")
        listed: Data = {
            "code": test.code,
            "player": player,
            "player_id": id_in(test.player or ""),
            "deals": test.deals,
            "p": findings.p(test),
            "suspicious": findings.stands_out(test),
            "message": sentence(findings, test, player),
        }
        if test.count and (lucky := findings.lucky(test)):
            count = {"observed": test.count.observed, "expected": round(float(test.count.expected), 2)}
            listed["count"] = count | {"low": lucky[0], "high": lucky[1]}
        return listed

    def to_dict(self) -> dict[str, Any]:
        findings = self.findings
        return {
            "deals": findings.deals,
            "suspicious": findings.suspicious,
            "too_few": findings.too_few,
            "message": summary(findings),
            "remarks": list(remarks(findings, self.partial, self.damaged)),
            "tests": list(map(self._listed, findings.tests)),
        }


def chosen(connection: Connection, filters: Filters) -> list[int]:
    query, _seq = filtered(connection, select(matches.c.seq), filters)
    return sorted(connection.scalars(query.where(~matches.c.void)))


def _links(connection: Connection, seqs: list[int]) -> Iterator[tuple[int, Link]]:
    for start in range(0, len(seqs), _AT_ONCE):
        query = LINKS.add_columns(entries.c.seq).where(entries.c.seq.in_(seqs[start : start + _AT_ONCE]))
        for entry, hash, salt, body, seq in connection.execute(
            query.order_by(entries.c.seq).execution_options(yield_per=16)
        ):
            yield seq, stored_link(entry, hash, salt, body)


def audit_deals(
    connection: Connection, seqs: list[int], advance: Callable[[int], None] = lambda matches: None
) -> DealsAudit:
    audit, reader, flagged, read = ShuffleAudit(), _Reader(Merges(connection)), set(connection.scalars(FLAGGED)), 0
    for seq, link in _links(connection, seqs):
        advance(1)
        if seq in flagged or not link.intact():
            continue
        try:
            deals = list(reader.deals_in(Record([link])))
        except MALFORMED:
            continue
        read += 1
        for deal in deals:
            audit.add(deal)
    findings = audit.findings()
    keys = {test.player for test in findings.tests if test.player}
    names = {key: shown(connection, key)["player"] for key in keys}
    return DealsAudit(findings, names, reader.partial, len(seqs) - read)
