"""Points for each place. A frozen player's place and its mirror may earn none."""

from collections.abc import Iterator

from referee.game.ending import Ending, Entry
from referee.game.ruleset import Ruleset


def entries(ending: Ending, rules: Ruleset) -> Iterator[Entry]:
    replaced = ending.frozen if rules.frozen_replaces_place else ()
    frozen_places = [ending.places.index(seat) for seat in replaced if seat in ending.places]
    for place, (seat, points) in enumerate(zip(ending.places, rules.points_at(ending.size), strict=False)):
        if place not in frozen_places and ending.size - 1 - place not in frozen_places:
            yield Entry("place", None, seat, points, points, number=place + 1)
