"""The base of small records that never change. Python makes them several times faster than named tuples."""

from typing import dataclass_transform

from msgspec import Struct


@dataclass_transform(frozen_default=True)
class Frozen(Struct, frozen=True):
    pass
