"""What cards in a sentence come to: a play, the play that another answers, a correction, or only talk."""

from itertools import pairwise, takewhile

from referee.game.cards import TWO, rank_of
from referee.interpret.cards import Mention, fits
from referee.interpret.prose.people import BOUNDARY, VERBS
from referee.interpret.prose.pronouns import EVERYONE
from referee.interpret.prose.story import ToldMove
from referee.interpret.prose.telling import ANSWERING, IN_HAND, Clause, Telling
from referee.interpret.tokens import Word

_AFTER_A_CARD = ("filler", "onto", "out", "ask", "says", "person", "last_cards", "after", "of", "passive")
_BETWEEN_CLAUSES = ("stop", "comma", "colon", "break", "arrow", "dash", "and", "open")
_OPENING = ("opens", "leads_round")


def hear_cards(telling: Telling, word: Word) -> None:
    mention, clause, story, owner = word.meaning, telling.clause, telling.story, _owner(telling)
    if word in story.explained or (mention.weak and not owner and _is_a_number(telling, word)):
        clause.strange += word not in story.explained and not telling.near(-1).has("round", "occasion")
        return
    story.suggested[word] = owner or clause.subject
    if telling.correcting and clause.mood != "unreal" and mention.cards and _corrects(telling, word, owner):
        return
    if clause.mood in IN_HAND and telling.near(1).has("lying") and telling.near(1).text.isascii():
        clause.mood = None
    if clause.mood or telling.another_time or mention.suits or (not owner and _is_talk(telling, mention)):
        _remark(telling, word, owner)
    elif _is_answered(telling, mention, owner):
        _answered(telling, word, owner)
    elif (owner or clause.subject) in (None, EVERYONE):
        _remark(telling, word, None)
    else:
        add_play(telling, word, owner)


def _owner(telling: Telling) -> str | None:
    """As in “Tom's 9”, “đôi 9 của Lan”, “a king from Chi” and “the 7 that I led”."""
    words, clause, (owner, telling.owner) = telling.words, telling.clause, (telling.owner, None)
    at = words.past(telling.at + 1, "be", "that", "filler")
    by, verb = words.past(at, *VERBS), words.past(at + 1, "holds", "filler")
    has_other_cards = words.at(words.past(verb + 1, "article", "with", "filler")).has("mention", "it")
    is_relative = words.at(at).has("person") and words.at(verb).has("plays", "opens") and not has_other_cards
    is_an_object = clause.done or clause.has_verb(*ANSWERING) or any(telling.near(-n).has("onto") for n in (1, 2))
    is_the_subject = not (clause.subjects or telling.near(0).meaning.weak)
    if words.at(by).has("of", "by") and words.at(by + 1).has("person") and not words.at(by).has("passive"):
        owner = words[by + 1]
    elif is_relative and (is_an_object or is_the_subject) and not telling.near(1).has("comma"):
        owner = words[at]
    if owner is None or owner.meaning.kind == "everyone":
        return None
    telling.story.explained.add(owner)
    is_their_own = owner.meaning.kind in ("he", "she") and not (clause.done or telling.near(-2).has(*ANSWERING))
    if is_their_own and clause.subject:
        return clause.subject
    return telling.people.named(telling.people.meant_by(owner.meaning, telling.story, owner))


def _is_a_number(telling: Telling, word: Word) -> bool:
    """Or in a chat, “k” for okay."""
    clause, before = telling.clause, telling.near(-1)
    is_in_talk = telling.story.discussed and not clause.verb and len(telling.words) > 1
    counts_something = (before.has("round", "occasion", "be") or before.plain.endswith("'s")) and not before.has(*VERBS)
    is_a_word = telling.sender and clause.unnamed and not clause.verb and word.text in ("a", "k", "kk", "kkk")
    if is_in_talk or counts_something or is_a_word or clause.strange > (not clause.unnamed):
        return True
    return not (before.has("article", *VERBS) or telling.near(1).has(*_AFTER_A_CARD, *BOUNDARY, *VERBS))


def _is_talk(telling: Telling, mention: Mention) -> bool:
    """Where no name vouches for them, cards among other words are more often discussed than played."""
    clause, story, following = telling.clause, telling.story, telling.ahead("filler")
    is_judged = following.has("ask", "verdict", "be", "not", "earlier", "holds")
    is_old = story.told_before(mention, None) is not None
    is_a_stranger = not (clause.verb or telling.sender or story.has_moved(clause.subject))
    is_retold = is_old and len(telling.words) > 3 and story.last_play(clause.subject)
    if story.discussed and (is_a_stranger or is_retold or not mention.cards):
        return True
    if not clause.unnamed:
        return clause.strange > 2 + 2 * bool(clause.verb) or (not clause.verb and following.has("be", "verdict"))
    if clause.verb:
        return clause.strange > 1 and not clause.verb.has(*ANSWERING)
    is_a_cry = is_old and telling.near(-1).has("chatter")
    return is_judged or is_a_cry or clause.strange > 0 or not (mention.cards and telling.sender)


def _is_answered(telling: Telling, mention: Mention, owner: str | None) -> bool:
    """Whether these are the cards that another play was put on."""
    clause, before, last = telling.clause, telling.near(-1), telling.story.last_play()
    verb = telling.near(-2) if owner and before.has("person") else before
    answering = verb.has(*ANSWERING) or (clause.has_verb(*ANSWERING) and not before.has("with"))
    if clause.has_verb("passive") or (clause.out and not clause.done):
        return False
    if clause.done:
        return clause.done.kind == "play" and (answering or not owner)
    has_an_answer = telling.cards_ahead().have("with")
    is_under = telling.near(-1 - before.has("article")).has("onto")
    under = telling.story.told_before(mention, None) if is_under else None
    if is_under and (has_an_answer or (under and under.player != clause.subject)):
        return True
    if owner:
        return answering and owner != clause.subject
    are_twos = len(mention.cards) < 4 and {*map(rank_of, mention.cards)} == {TWO}
    are_chopped = are_twos and clause.has_verb("chops") and last is not None and fits(mention.cards, last.cards)
    return answering and (has_an_answer or are_chopped or not clause.subjects)


def _answered(telling: Telling, word: Word, owner: str | None) -> None:
    clause, story, mention = telling.clause, telling.story, word.meaning
    is_to_come = telling.cards_ahead().have("with")
    answer = clause.done or (None if is_to_come else story.last_play(clause.subject) or story.topic)
    target = story.told_before(mention, owner)
    if target in (None, answer) and (mention.cards or owner):
        cards = story.sized(mention, answer)
        target = story.add(ToldMove("play", owner, telling.line, [word], cards, mention, None if owner else "said"))
        target.opened = _had_opened(telling, owner)
    if target and target is not answer:
        story.explained.add(word)
        story.topic = clause.answers = target
        if answer:
            answer.follow(target)


def _told_again(telling: Telling, mention: Mention, owner: str | None) -> ToldMove | None:
    story, player = telling.story, owner or telling.clause.subject
    own = story.last_play(player)
    if own is None or owner:
        return story.told_before(mention, player)
    is_an_echo = story.discussed or (own is story.moves[-1] and not own.lead) or telling.sender not in (None, player)
    is_as_long = not own.cards or len(own.cards) == len(mention.cards) or mention.plural
    may_repeat = not mention.cards or (is_an_echo and is_as_long and len(telling.words) > 1)
    return own if may_repeat and story.told_before(mention, player) is own else None


def _had_opened(telling: Telling, owner: str | None) -> bool:
    """As in “because Orla had led a 5”, and “the 5 that I led”."""
    verb, recent = telling.clause.verb, telling.words[max(telling.at - 8, 0) : telling.at]
    if owner and telling.ahead("that", "person").has(*_OPENING):
        return True
    return any(one.plain == "had" and other is verb and other.has(*_OPENING) for one, other in pairwise(recent))


def _other_words(telling: Telling) -> int:
    """Those around these cards that tell of no move."""
    sides = (telling.words[max(telling.at - 8, 0) : telling.at][::-1], telling.words[telling.at + 1 : telling.at + 8])
    around = (word for side in sides for word in takewhile(lambda each: not each.has(*_BETWEEN_CLAUSES), side))
    return sum(not word.has("person", "pass", "out", "filler") or word.has("occasion") for word in around)


def add_play(telling: Telling, word: Word, owner: str | None) -> None:
    clause, story, mention = telling.clause, telling.story, word.meaning
    is_anothers = owner not in (None, clause.subject)
    if move := _told_again(telling, mention, owner):
        story.explained.add(word)
        move.out |= clause.out
    else:
        words, cards = [word] if is_anothers else [*clause.words, word], story.sized(mention, story.last_play())
        move = story.add(ToldMove("play", owner or clause.subject, telling.line, words, cards, mention, out=clause.out))
        move.lead, story.discussed = any(each.has("leads_round") for each in clause.words), False
        move.opened, move.is_only_named = _had_opened(telling, owner), bool(owner and not clause.verb)
        move.among = _other_words(telling) if mention.weak and not (clause.verb or owner) else 0
    for earlier in (clause.done if clause.has_verb("passive") else None, clause.answers):
        if earlier:
            move.follow(earlier)
    if telling.later:
        telling.later.follow(move)
    if owner and is_anothers:
        telling.clause = clause = Clause([owner])
    story.topic, telling.later = move, move if telling.words.at(0).has("before") and story.plays() == [move] else None
    clause.done = move if move.cards or mention.shape in ("quad", "pair_run") or owner else None


def _remark(telling: Telling, word: Word, owner: str | None) -> None:
    """It may tell more of a play, or of one that is only tentative."""
    clause, story, mention = telling.clause, telling.story, word.meaning
    player, is_held = owner or clause.subject, clause.mood in IN_HAND
    mood = "unreal" if telling.another_time else clause.mood or "said"
    may_add_suits = owner or not mention.suits or (story.last_play() is story.last_play(player) and not story.discussed)
    is_their_play = mood in ("said", "had") and may_add_suits and story.told_before(mention, player)
    if is_their_play or (mood != "unreal" and not is_held and story.told_before(mention, None)):
        story.discussed = True
        del story.suggested[word]
    elif mention.cards and player != EVERYONE and (is_held or clause.verb or owner or not story.plays()):
        cards = story.sized(mention, story.last_play())
        story.add(ToldMove("play", player, telling.line, [*clause.words, word], cards, mention, mood))


def _corrects(telling: Telling, word: Word, owner: str | None) -> bool:
    clause, story, said = telling.clause, telling.story, telling.correcting
    wrong = story.last_play(owner or (clause.subject if telling.sender or not clause.unnamed else None))
    if wrong is None or said is None or not (said.has("corrects") or wrong is story.last_play()):
        return False
    if len(word.meaning.cards) == len(wrong.cards) and story.told_before(word.meaning, wrong.player):
        return False
    story.corrections.append((telling.line, wrong.line))
    story.explained.update([said, *clause.words, word])
    wrong.cards, wrong.line = story.sized(word.meaning, wrong), telling.line
    clause.done, telling.correcting = wrong, None
    return True
