"""What /docs fills each request with. They work as they stand; the move, at a table opened from the log."""

from typing import Any

from referee.formats.json_text import json_line

_DEAL = {"An": "3S 3D 4C 5H 6H 7H 8S 9S JD QD KS AH 2C", "Bình": "3H 4S 4D 5C 6C 7D 8D 8H 10S JS QC KH 2D"}
HAND: dict[str, Any] = {"deal": {name: cards.split() for name, cards in _DEAL.items()}}
MOVE = {"player": "Bình", "cards": ["4S", "4D"]}
LOG = {
    "ruleset": "mien-nam",
    "players": ["An", "Bình"],
    "hands": [HAND | {"moves": [{"player": "An", "cards": ["3S", "3D"]}]}],
}
NOTE = "Players: An, Bình\nAn: 9♠ 9♦\nBình: 8♣ 8♥\n"
SHEET = "Hand,An,Bình\n1,2,-2\n2,-1,1\nTotal,1,-1\n"
BATCH = json_line(LOG) + json_line({"players": ["An", "Bình"], "hands": [{"places": ["Bình", "An"]}]})
ONE_PLAY = {"ruleset": "mien-nam", "table": ["2H"], "play": ["9S", "9C", "9D", "9H"]}
QUESTION = "Does a quad beat a pair of twos?"
HOUSE_RULES = {"extends": "mien-nam", "pass": "turn"}
REASON = {"reason": "Agreed at the table."}
SAME_AS = {"same_as": "Nguyễn Văn An"}
REPAYMENT = {"from": "Bình", "to": "An", "amount": "15000", "unit": "đ"}
