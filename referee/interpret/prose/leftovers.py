"""The words of a note that gave no move. Those that might have are marked as doubtful, with the move they suggest."""

from collections.abc import Iterator
from itertools import groupby

from referee.formats.transcript.draft import Document
from referee.game.cards import codes
from referee.interpret.prose.messages import Message
from referee.interpret.prose.people import BOUNDARY
from referee.interpret.prose.pronouns import EVERYONE
from referee.interpret.prose.sentences import IDLE
from referee.interpret.prose.setting import sentences_of
from referee.interpret.prose.story import Story
from referee.interpret.tokens import Word, Words

_DOUBTFUL = (
    *("doubt", "denies", "vague", "gap", "another_hand", "backwards", "out_of_turn", "turn", "other_game", "or"),
    *("house", "we_play", "so_did", "out"),
)
_AROUND = ("comma", "colon", "dash", "break", "arrow")


def _is_idle(word: Word, story: Story) -> bool:
    counts_something = word.plain.isdigit() and word not in story.suggested
    return counts_something or (word.has(*BOUNDARY, *IDLE, "passive") and not word.has("gap", "turn"))


def _set_aside(message: Message, run: Words, story: Story, is_inside_a_move: bool) -> Document:
    told = next((word for word in run if word in story.suggested), None)
    player = story.suggested[told] if told else message.sender
    asks_who = len(run) == 2 and run[0].has("person") and run[1].text == "?"
    return {
        "line": message.line,
        "column": message.start + run[0].start + 1,
        "text": message.text[run[0].start : run[-1].end],
        "doubtful": bool(told or is_inside_a_move or asks_who or run.have(*_DOUBTFUL)),
        "suggests": {
            "player": None if player == EVERYONE else player,
            "cards": codes(told.meaning.cards) if told else [],
            "passes": told is None and run.have("pass") and not run.have("particle"),
        },
    }


def leftovers(message: Message, words: Words, used: set[Word], story: Story) -> Iterator[Document]:
    for sentence in sentences_of(words):
        has_a_move = not used.isdisjoint(sentence)
        for run in (Words(group) for is_used, group in groupby(sentence, used.__contains__) if not is_used):
            if all(_is_idle(word, story) for word in run) and (
                has_a_move or not any(word.text.isalpha() for word in run)
            ):
                continue
            is_inside = run[0] is not sentence[0] and run[-1] is not sentence[-1] and not run.have(*BOUNDARY)
            start = run.past(0, *_AROUND, "stop", "close")
            end = len(run) - Words(run[::-1]).past(0, *_AROUND, "open", "and", "then")
            yield _set_aside(message, Words(run[start:end] if has_a_move and start < end else run), story, is_inside)
