"""The answers to questions about what something costs."""

from collections.abc import Iterator
from typing import Any

from referee.language import N_, _, listed
from referee.wording.asked import named_cards
from referee.wording.options import option_text, preset_text, rules_text
from referee.wording.person import to_you
from referee.wording.plays import answer_message
from referee.wording.words import capitalised, number, place_text, sentences

Data = dict[str, Any]
_ASKER = "\0"
_WINNER = 0
# Not the words of other answers, which in Vietnamese say that something is allowed.
_VERDICTS = {"yes": N_("Yes. {paid}"), "no": N_("No. {paid}"), "depends": N_("It depends. {paid}")}
_FOR = {
    "leftovers": N_("{points} for leftovers"),
    "cards": N_("{points} for the number of cards"),
    "frozen": N_("{points} for being frozen"),
    "chop": N_("{points} for a chop"),
}
_OPTION = {"chop": "chops", "left": "leftovers", "frozen": "frozen_payment", "instant_win": "instant_win_payment"}


def _points(amounts: list[int]) -> str:
    if len(amounts) > 1:
        return _("{least} to {most} points", least=number(amounts[0]), most=number(amounts[-1]))
    return _("1 point") if amounts == [1] else _("{count} points", count=number(amounts[0]))


def _plays(data: Data) -> list[str]:
    return [
        _("a bomb") if not cards else _("a two") if cards["cards"] == ["2"] else named_cards(cards)
        for cards in data["cards"]
    ]


def _role_in_a_chop(seat: int, data: Data) -> str:
    bombs = [at for at, cards in enumerate(data["cards"]) if at and (cards is None or len(cards["cards"]) > 3)]
    at = data["seats"].index(seat)
    if bombs[:1] == [at + 1]:
        return _("the player first chopped") if len(bombs) > 1 else _("the player who is chopped")
    if at not in bombs:
        return _("the player of {cards}", cards=_plays(data)[at])
    return _("the {nth} chopper", nth=place_text(bombs.index(at) + 1)) if len(bombs) > 1 else _("the chopper")


def _who(seat: int, data: Data) -> str:
    if seat == data["you"]:
        return _ASKER
    if name := data["names"][seat]:
        return str(name)
    if data["of"] == "chop":
        return _role_in_a_chop(seat, data)
    if seat == _WINNER:
        return _("the winner")
    if seat < len(data["names"]) - 1:
        return _("the player one place up")
    losers = {"left": N_("the loser"), "frozen": N_("the frozen player"), "instant_win": N_("each other player")}
    return _(losers[data["of"]])


def _said(template: str, **values: str) -> str:
    return to_you(_ASKER, lambda given: _(template, **given), values)


def _payment(payer: int | None, payee: int, parts: list[Data], data: Data) -> str:
    total = sorted({sum(part["points"][end] for part in parts) for end in (0, -1)})
    values = {"payee": _who(payee, data), "points": _points(total)}
    if payer is None:
        return _said(N_("{payee} scores {points}, as for first place"), **values)
    paid = _said(N_("{payer} pays {payee} {points}"), payer=_who(payer, data), **values)
    if len(parts) > 1:
        return f"{paid} ({listed(_(_FOR[part['reason']], points=_points(part['points'])) for part in parts)})"
    return paid


def _payments(payments: list[Data], data: Data) -> str:
    between: dict[tuple[int | None, int], list[Data]] = {}
    for payment in payments:
        between.setdefault((payment["from"], payment["to"]), []).append(payment)
    text = "; ".join(_payment(payer, payee, parts, data) for (payer, payee), parts in between.items())
    # A clause that opens with the asker has been given a capital.
    return text.replace(capitalised(_("you")) + " ", _("you") + " ") if data["you"] is not None else text


def _why_nothing(data: Data) -> str:
    rules, impossible = data["ruleset"], data["impossible"]
    if impossible and impossible["chop"]:
        (code, evidence), link, plays = impossible["chop"], impossible["link"], _plays(data)
        if data["cards"][link] is None:
            return _("No bomb chops {cards}, so nothing is paid.", cards=plays[link - 1])
        refusal = answer_message(False, code, evidence, cards=plays[link], table=plays[link - 1])
        return sentences(refusal, _("Nothing is paid."))
    if impossible:
        return _("The pack does not hold all those cards.")
    option = _OPTION[data["of"]]
    if not data["happens"]:
        rule = option_text("instant_wins", rules["instant_wins"])
    elif rules["scoring"] != "rules":
        rule = option_text("scoring", rules["scoring"])
    elif rules[option] in ("off", None) or data["of"] in ("frozen", "instant_win"):
        rule = option_text(option, rules[option])
    elif data["count"]:
        rule = option_text("card_points", rules["card_points"])
    elif data["of"] == "chop":
        rule = _(
            "only a bomb on twos or on a bomb is a chop, and {prices}", prices=option_text("prices", rules["prices"])
        )
    else:
        rule = option_text("prices", rules["prices"])
    return _("Nothing is paid, since {rule}.", rule=rule)


def _rules_that_bear(data: Data) -> Iterator[str]:
    """Those that explain the amount, or could add to it in the hand itself."""
    rules, of = data["ruleset"], data["of"]
    varies = any(len(payment["points"]) > 1 for payment in data["payments"])
    if varies and data["open_twos"]:
        black, red = (rules["prices"].get(colour, 0) for colour in ("black_two", "red_two"))
        yield _("a black two costs {black} and a red two {red}", black=black, red=red)
    bearing = {
        "prices": varies and not data["open_twos"] and of != "instant_win",
        "instant_win_payment": varies and of == "instant_win",
        "chops": of == "chop" and len(data["cards"]) > 2,
        "chop_counts_twos": of == "chop" and rules["chop_counts_twos"],
        "frozen_replaces_place": of == "frozen" and any(map(any, rules["place_points"].values())),
        "last_three_times": of in ("left", "frozen") and rules["last_three_times"] > 1,
        "blame": of in ("left", "frozen") and rules["blame"],
    }
    yield from (option_text(option, rules[option]) for option, bears in bearing.items() if bears)
    if (of == "frozen" or data["count"]) and not data["cards"] and rules["leftovers"] != "off":
        yield _("any twos and bombs in the hand are paid for as well")


def _what_is_paid(data: Data) -> str:
    if not data["payments"]:
        return _why_nothing(data)
    spared = ""
    if not data["concerned"] and data["payer"] is not None:
        spared = _said(N_("{player} pays nothing."), player=_who(data["payer"], data))
    elif not data["concerned"]:
        spared = _said(N_("{player} is paid nothing."), player=_who(data["payee"], data))
    clauses = (_payments(data["payments"], data), *_rules_that_bear(data))
    return sentences(capitalised(spared), *(f"{capitalised(clause)}." for clause in clauses))


def _elsewhere(data: Data) -> Iterator[str]:
    differing: dict[str, list[str]] = {}
    for name, payments in data["presets"].items():
        if payments != data["payments"]:
            differing.setdefault(_payments(payments, data), []).append(preset_text(name))
    for payments, names in sorted(differing.items(), key=lambda each: not each[0]):
        yield _("Under {rules}, {payments}.", rules=listed(names), payments=payments or _("nothing is paid"))


def _thing(data: Data) -> str:
    plays, of = _plays(data), data["of"]
    if of == "chop" and data["cards"][1:] == [None]:
        return _("the chop of {cards}", cards=plays[0])
    if of == "chop":
        return _("this chop: {plays}", plays=" → ".join(plays))
    if of == "left" and data["count"]:
        return _("cards left in hand ({count})", count=data["count"])
    if of == "left":
        return _("{cards} left in hand", cards=listed(plays))
    if of == "frozen":
        return _("being frozen with {cards} in hand", cards=listed(plays)) if plays else _("being frozen")
    return _("an instant win with {cards}", cards=plays[0]) if plays else _("an instant win")


def _question(data: Data) -> str:
    if data["amount"] is not None:
        question = _("Is the payment {points} for {thing}?", points=_points([data["amount"]]), thing=_thing(data))
    elif data["whether"]:
        question = _("Is anything paid for {thing}?", thing=_thing(data))
    else:
        question = _("What is paid for {thing}?", thing=_thing(data))
    sides = ((N_("(Paid by {player}.)"), data["payer"]), (N_("(Paid to {player}.)"), data["payee"]))
    return sentences(question, *(_said(side, player=_who(seat, data)) for side, seat in sides if seat is not None))


def worded_cost(verdict: str, data: Data) -> Data:
    paid = _what_is_paid(data)
    message = sentences(
        _(_VERDICTS[verdict], paid=paid) if data["whether"] else paid,
        _("That is by {rules}.", rules=rules_text(data["ruleset_name"], data["ruleset"])),
        *_elsewhere(data),
    )
    return {"understood": _question(data), "message": message}
