from itertools import islice
from math import comb
from random import Random
from statistics import fmean, pvariance

import pytest

from referee.game.combinations import held_bombs
from referee.game.ruleset import BOMB_KINDS
from referee.shuffle.audit import ShuffleAudit
from referee.shuffle.carry_over import CarryOver
from referee.shuffle.chances import chance_of
from referee.shuffle.deal import HandBefore, Origin, WholeDeal
from referee.shuffle.odds import against_a_sample, binomial, of_sums
from referee.shuffle.sentences import sentence, summary
from tests.simulator import shuffles
from tests.simulator.deals import deal_cards


def audited(deals):
    audit = ShuffleAudit()
    for deal in deals:
        audit.add(deal)
    return audit.findings()


def standing_out(findings):
    return {(test.code, test.player) for test in findings.tests if findings.stands_out(test)}


def bits(cards):
    return sum(1 << card for card in cards)


def dealt(hands, players="ABCD", before=None):
    held = dict(zip(players, map(bits, hands), strict=False))
    return WholeDeal(held, Origin("", 1), ("quad", "pair_run_3"), ("six_pairs", "dragon"), before)


def test_no_test_cries_wolf_more_often_than_its_p_says():
    found = [audited(islice(shuffles.deals(Random(seed), 2 + seed % 3), 30)) for seed in range(600)]
    assert sum(findings.suspicious for findings in found) <= 6
    for code in {test.code for test in found[0].tests} - {"repeats"}:
        values = [test.p for findings in found for test in findings.tests if test.code == code]
        assert 0.002 < fmean(p < 0.1 for p in values) < 0.13, code


def test_the_card_that_is_over_may_go_to_the_holder_of_the_lowest_card():
    def three_hands(rng):
        hands = deal_cards(rng, [17, 17, 17], lumpy=False)
        min(hands, key=min).append(sum(range(52)) - sum(map(sum, hands)))
        return hands

    rng = Random(1)
    assert not audited(dealt(three_hands(rng)) for _ in range(10_000)).suspicious


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize(
    ("fault", "deals", "caught_by"),
    [
        ({"shuffle": shuffles.swap_with_any}, 1000, ("seats", None)),
        ({"shuffle": shuffles.random_comparison}, 1000, ("seats", None)),
        ({"shuffle": shuffles.small_seed}, 1500, ("repeats", None)),
        ({"better": shuffles.by_rank}, 2000, ("high_cards", "An")),
        ({"better": shuffles.by_twos}, 2000, ("twos", "An")),
        ({"shuffle": shuffles.three_overhands, "deal": shuffles.one_at_a_time}, 40, ("played_together", None)),
        ({"shuffle": shuffles.three_overhands}, 40, ("played_together", None)),
    ],
)
def test_each_fault_is_caught_by_the_test_that_names_it(fault, deals, caught_by, players):
    findings = audited(islice(shuffles.deals(Random(1), players, **fault), deals))
    assert caught_by in standing_out(findings)
    told = summary(findings) + " ".join(sentence(findings, test, test.player) for test in findings.tests)
    assert "beyond luck" in told
    assert not any(word in told for word in ("cheat", "rig", "{"))


def test_hands_made_exciting_for_everybody():
    rng = Random(1)
    findings = audited(dealt(deal_cards(rng, [13] * 4, lumpy=rng.random() < 0.2)) for _ in range(500))
    assert {("bombs", None), ("instant_wins", None)} <= standing_out(findings)


def test_a_pack_that_is_kept_and_only_stirred():
    def stirred(rng, gathered):
        for _ in range(40):
            one, other = rng.sample(range(52), 2)
            pack[one], pack[other] = pack[other], pack[one]
        return list(pack)

    pack = list(range(52))
    findings = audited(islice(shuffles.deals(Random(1), 4, stirred), 200))
    assert {("same_player", None), ("held_together", None)} <= standing_out(findings)


def test_one_lucky_player_among_many_is_listed():
    rng, regulars = Random(1), [f"P{number}" for number in range(60)]
    deals = [dealt(deal_cards(rng, [13] * 4, False), rng.sample(regulars, 4)) for _ in range(600)]
    deals += [dealt([[*rng.sample(range(9, 48), 9), 48, 49, 50, 51], range(9)], ["Z", "Y"]) for _ in range(6)]
    findings = audited(deals)
    assert ("twos", "Z") in standing_out(findings)
    assert len(findings.tests) < 100 < 240 < findings.made


@pytest.mark.parametrize("sizes", [(13, 13), (13, 13, 13, 13), (17, 18, 17)])
def test_the_means_and_variances_of_what_carries_over(sizes):
    rng, counts = Random(1), []
    before = HandBefore(dealt(deal_cards(rng, [13] * 3, False), "BAE").hands, [1 << card for card in range(30)])
    for _ in range(6000):
        pack, carry_over = shuffles.fair(rng, []), CarryOver()
        carry_over.add(dealt([[pack.pop() for _ in range(size)] for size in sizes], before=before))
        counts.append(list(vars(carry_over).values()))
    for tallies in zip(*counts, strict=True):
        observed = [tally.observed for tally in tallies]
        assert fmean(observed) == pytest.approx(tallies[0].mean, rel=0.02)
        assert pvariance(observed) == pytest.approx(tallies[0].variance, rel=0.1)


def test_the_sampled_chances_are_near_the_exact_ones():
    quads = sum((-1) ** (n + 1) * comb(13, n) * comb(52 - 4 * n, 13 - 4 * n) for n in (1, 2, 3)) / comb(52, 13)
    assert chance_of(("quad",), 13) == pytest.approx(quads, rel=0.03)
    assert chance_of(("four_twos",), 13) == pytest.approx(comb(48, 9) / comb(52, 13), rel=0.1)


def test_the_bombs_in_a_hand():
    assert held_bombs(bits([0, 1, 2, 3, 4, 5, 8, 9, 12, 13]), BOMB_KINDS) == ["pair_run_3", "quad", "pair_run_4"]
    assert held_bombs(bits([40, 41, 44, 45, 48, 49]), BOMB_KINDS) == []


@pytest.mark.parametrize(
    "count",
    [binomial(0, 130, 40, 10), against_a_sample(0, 400, 46.2, 200_000), of_sums(0, 1000, 240.5, 90, 20)],
)
def test_the_range_of_luck_is_just_the_counts_that_do_not_stand_out(count):
    low, high = count.lucky(0.001)
    assert [n for n in range(count.out_of + 1) if count._replace(observed=n).p >= 0.001] == list(range(low, high + 1))
