"""What is known of the sentence being read."""

from dataclasses import dataclass

from referee.formats.notes.span import Span


@dataclass(slots=True)
class Sentence:
    """`speaker` wrote it, or heads its column. `subject` made its last move; `mentioned` was named after that.

    It is `reported` after “she says”, and `looking_back` after “because” or “earlier”, until its next part. It `asks`
    if there is a question anywhere in it, and is `asking` from there on. It `has_played` once it has told a new play.
    """

    start: int
    end: int
    asks: bool
    speaker: Span | None
    in_a_chat: bool
    subject: str | None = None
    mentioned: Span | None = None
    reported: bool = False
    has_reported: bool = False
    looking_back: bool = False
    asking: bool = False
    has_played: bool = False

    @property
    def hedged(self) -> bool:
        return self.reported or self.asking or self.looking_back

    @property
    def comments(self) -> bool:
        """Whether it is talk about the moves, more than a telling of them."""
        return self.has_reported or (self.asks and not self.has_played)
