"""Runs through routine moves at speed.

Nine moves in ten are a pass in turn, or a plain combination in turn from a known hand. For those, this does what
`Table` does, in one loop over local variables. It never finds a fault: at anything else it stops, and `Table` rules.
"""

from referee.game.combinations import flaw, follows_suit
from referee.game.log import Move
from referee.game.pack import KnownPack
from referee.game.table import Table


def run_routine(table: Table, pack: KnownPack, moves: list[Move], done: int) -> int:
    """Make the moves that follow the first `done`, as long as they are routine. Returns how many are then done."""
    top, rules = table.top, table.rules
    if top is None or table.ended or not table.top_is_combination:
        return done
    northern, pass_lasts_round, may_stick = (
        rules.matching == "northern",
        rules.pass_ == "round",
        not rules.finish_on_two,
    )
    holders, after, nobody = table.holders, table.seats.next, table.seats.unnamed
    hands, cards_left, passed_at = pack.hands, table.cards_left, table.passed_at
    turn, leading, passed, owner, top_move = table.turn, table.leading, table.passed, table.owner, table.top_move
    others = holders & ~(1 << owner)
    played = movers = 0
    for move in moves[done:]:
        if move.seat != turn:
            break
        play = move.play
        if play is None:
            if leading or move.kind != "pass":
                break
            passed_at[turn] = done = done + 1
            passed |= 1 << turn
        else:
            bits, left = play.bits, cards_left[turn] - play.size
            if not play.plain_form or hands[turn] & bits != bits or left < 1:
                break
            if not leading and (play.plain_form != top.plain_form or bits < top.bits or bits & top.bits):
                break
            if northern and (flaw(play, rules) or not (leading or follows_suit(play, top))):
                break
            if leading:
                table.round, table.jumps_open, passed = done + 1, True, nobody
            elif not pass_lasts_round:
                passed = nobody
            top_move = done = done + 1
            top, owner, cards_left[turn] = play, turn, left
            hands[turn] ^= bits
            played |= bits
            movers |= 1 << turn
            others = holders ^ 1 << turn
        if to_answer := others & ~passed:
            turn, leading = after[turn][to_answer], False
        else:
            turn, leading = owner if holders >> owner & 1 else after[owner][holders], True
            if may_stick and cards_left[turn] == 1:
                break
    table.turn, table.leading, table.passed, table.owner = turn, leading, passed, owner
    table.top, table.top_move = top, top_move
    table.have_played |= movers
    pack.played |= played
    if may_stick and table.leader_is_stuck():
        table.stick_leader(done)
    return done
