"""Follows a message from word to word, keeping track of who is acting and whether it really happened."""

from dataclasses import replace
from itertools import takewhile

from referee.game.cards import THREE_OF_SPADES, card, rank_of
from referee.interpret.cards import Mention
from referee.interpret.prose.messages import Message
from referee.interpret.prose.people import BOUNDARY, VERBS
from referee.interpret.prose.plays import add_play, hear_cards
from referee.interpret.prose.pronouns import EVERYONE, Speakers
from referee.interpret.prose.story import Story, ToldMove
from referee.interpret.prose.telling import ANSWERING, IN_HAND, Clause, Telling
from referee.interpret.tokens import Word, Words

IDLE = (
    *("filler", "article", "of_cards", "it", "with", "onto", "chatter", "earlier", "last_cards", "round", "lying"),
    *("takes_round", "bomb", "placed", "cards", "whose_s", "top", "single"),
)
_BEFORE_OWNED_CARDS = ("article", "of_cards", "be", "filler", "last_cards", "cards", "holds")
_LONGEST_QUESTION = 25


def hear(story: Story, people: Speakers, message: Message, words: Words) -> None:
    telling = Telling(story, people, words, message.line, people.speak(message.sender))
    telling.begin_a_clause()
    for telling.at, word in enumerate(words):
        if telling.near(-1).has("edge", "stop") and len(story.plays()) > 1:
            story.discussed |= _is_a_question(Words(words[telling.at : telling.at + _LONGEST_QUESTION]))
        if word.has("mention"):
            hear_cards(telling, word)
        elif word not in story.explained:
            (_person if word.has("person") else _word)(telling, word)


def _is_a_question(words: Words) -> bool:
    clause = Words(takewhile(lambda each: not each.has("comma", "stop"), words))
    return clause.have("ask", "verdict") or words.at(len(clause)).text == "?"


def _person(telling: Telling, word: Word) -> None:
    name, clause, before, following = word.meaning, telling.clause, telling.near(-1), telling.ahead("filler")
    is_joined = before.has("and", "comma") and clause.has_only_a_name and not clause.mood
    if name.owning:
        telling.owner = word
        return
    who = telling.people.meant_by(name, telling.story, following)
    is_an_object = before.has(*ANSWERING, "plain", "of", "with") and not before.has("and", "then") and clause.subjects
    if before.has("passive"):
        beaten = clause.done or telling.story.last_play(clause.subject)
        telling.clause = Clause([who], [word], before, clause.mood, answers=beaten)
    elif is_an_object and not following.has("leads_round"):
        clause.words += [word] * (who == clause.subject)
    else:
        mood = clause.mood if before.has("says", "ask", "if", "that", "unreal", "instead") else None
        telling.clause = Clause([*clause.subjects * is_joined, who], [*clause.words * is_joined, word], mood=mood)
        telling.people.named(who)
        telling.correcting = telling.correcting if telling.cards_ahead() else None
        if name.kind == "nobody" and following.has(*VERBS, "cannot", "may", "holds"):
            _pass(telling, following)
            telling.clause.mood = "unreal"


def _word(telling: Telling, word: Word) -> None:
    if word.senses and not word.has(*_BEFORE_OWNED_CARDS):
        telling.owner = None
    if _moves_in_time(telling, word) or _is_a_move(telling, word) or _sets_the_mood(telling, word):
        return
    if word.has(*BOUNDARY):
        _boundary(telling, word)
    elif not word.has(*IDLE):
        telling.clause.strange += 1
        telling.story.discussed |= word.has("verdict") and bool(telling.story.moves)


def _moves_in_time(telling: Telling, word: Word) -> bool:
    """Whether it turns to an earlier move, or to another day."""
    clause, story = telling.clause, telling.story
    has_a_move_ahead = clause.done and telling.ahead("person").has(*VERBS, "holds", "mention", "pass")
    is_starred = word.text == "*" and not telling.at and telling.sender and telling.words[-1].text != "*"
    is_before_today = word.has("day_before") and Words(telling.words[telling.at : telling.at + 80]).have("today")
    if (word.has("corrects", "sorry") or is_starred) and story.moves and not clause.is_talk:
        telling.correcting = word
    elif word.has("before_that") or (word.has("after") and has_a_move_ahead):
        telling.later = story.topic
    elif (word.has("other_time") or is_before_today) and telling.near(-1).has(*BOUNDARY, "person", "filler"):
        telling.another_time = True
    else:
        return False
    telling.begin_a_clause()
    return True


def _is_a_move(telling: Telling, word: Word) -> bool:
    """Or the verb of one."""
    clause, story, following = telling.clause, telling.story, telling.near(1)
    links = word.has("then") and (clause.unnamed or following.has("person"))
    if word.has("same_cards") and clause.subjects and not (clause.mood or clause.done) and (last := story.last_play()):
        add_play(telling, replace(word, meaning=Mention(tuple(card(rank_of(each)) for each in last.cards))), None)
    elif word.has("so_did") or (word.has("pass") and following.has("by")):
        return _pass_by_the_next_person(telling, word)
    elif _is_a_pass(telling, word):
        _pass(telling, word)
    elif word.has("out", "last_cards") and clause.subjects and _goes_out(telling, word):
        story.explained.add(word)
    elif word.has("leaves") and clause.is_fresh and following.has("edge", "stop", "comma") and not clause.mood:
        clause.done = story.add(ToldMove("leave", clause.subject, telling.line, [*clause.words, word]))
    elif word.has(*VERBS, "passive") and not links and (clause.subjects or not word.has("filler")):
        _verb(telling, word)
    elif word.has("holds", "dealt") and clause.is_fresh and not (links or telling.ahead("filler").has(*VERBS, "pass")):
        clause.mood = clause.mood or ("kept" if word.has("keeps", "dealt") or telling.near(-1).has("keeps") else "had")
    else:
        return False
    return True


def _sets_the_mood(telling: Telling, word: Word) -> bool:
    clause, story = telling.clause, telling.story
    is_idle = (word.has("filler", "then") and clause.is_fresh) or (word.has("that") and telling.near(1).has("person"))
    is_about_what_is_done = clause.done and word.has("not")
    lacks = word.has("lacks") and telling.near(1).has("mention") and not clause.verb
    if word.has("says", "ask") and not is_idle:
        story.discussed = bool(story.moves)
        telling.clause = replace(clause, mood="said", done=None, verb=None, strange=0)
    elif lacks or (word.has("not", "if", "unreal", "instead", "denies", "out_of_turn") and not is_about_what_is_done):
        clause.mood = "unreal"
        story.denies_a_pass |= word.has("denies", "out_of_turn")
    else:
        return False
    return True


def _boundary(telling: Telling, word: Word) -> None:
    clause, following = telling.clause, telling.near(1)
    is_within = word.has("open", "close", "emoji", "dash") or (word.has("colon") and not clause.is_talk)
    if word.has("stop") and not (word.text == "!" and ((clause.verb and not clause.done) or telling.correcting)):
        telling.correcting, telling.later, telling.another_time = None, None, False
        telling.begin_a_clause()
    elif word.has("dash") and following.has("edge", "break", "comma") and clause.has_only_a_name:
        _pass(telling, word)
    elif not is_within and (clause.done or clause.mood or (clause.strange and not clause.verb)):
        telling.clause = Clause(clause.subjects[-1:], unnamed=clause.unnamed or bool(clause.done or clause.mood))


def _verb(telling: Telling, word: Word) -> None:
    clause, story = telling.clause, telling.story
    if clause.done and word.has(*ANSWERING, "filler", "passive"):
        clause.verb = word
        return
    if clause.done or (clause.mood in IN_HAND and not (clause.verb or word.has("filler"))):
        telling.clause = clause = Clause(clause.subjects[-1:], mood=clause.mood if clause.done else None)
    clause.verb = word
    clause.words.append(word)
    if clause.subjects and telling.ahead("article", "filler").has("mention"):
        clause.strange = 0
    # “Tom had a king, and played it.”
    held = next(
        (each for each in story.moves[-6:] if each.tentative in IN_HAND and each.player == clause.subject), None
    )
    plays_it = telling.near(1).has("it", "plays", "filler", "out") and not (clause.mood or telling.cards_ahead())
    if held and plays_it and (held.cards != (THREE_OF_SPADES,) or telling.near(1).has("it")):
        story.moves.remove(held)
        clause.done = story.add(replace(held, tentative=None, words=held.words + clause.words))


def _is_a_pass(telling: Telling, word: Word) -> bool:
    clause = telling.clause
    if word.has("all_pass"):
        telling.clause = Clause([EVERYONE], mood=clause.mood)
        return True
    if word.has("mark", "particle"):
        endings = ("edge", "stop") if clause.unnamed else (*BOUNDARY, "person")
        return clause.is_fresh and telling.ahead("filler").has(*endings)
    if word.has("cannot"):
        return clause.is_fresh and not telling.cards_ahead()
    return word.has("pass", "says_pass") and bool(clause.subjects)


def _pass_by_the_next_person(telling: Telling, word: Word) -> bool:
    """As in “a pass from Bình” and “so did Amy”."""
    person, story = telling.ahead("by"), telling.story
    if not (person.has("person") and story.moves and (word.has("pass") or story.moves[-1].kind == "pass")):
        return False
    telling.clause = Clause([telling.people.meant_by(person.meaning, story, word)], [person])
    story.explained.add(person)
    _pass(telling, word)
    return True


def _pass(telling: Telling, word: Word) -> None:
    clause, story = telling.clause, telling.story
    story.denies_a_pass |= clause.mood in ("unreal", "had")
    if clause.mood or telling.another_time or (clause.unnamed and clause.strange):
        return
    earlier, plays = telling.near(-1).has("earlier") or telling.near(1).has("earlier"), story.plays()
    clause.done = ToldMove("pass", None, telling.line, [])
    for who in clause.subjects:
        player, played_last = None if who == EVERYONE else who, bool(plays) and plays[0].player == who
        speaks_of_their_play = played_last and (story.discussed or clause.unnamed) and not earlier
        is_talk = (player in story.passes_since() or speaks_of_their_play) and len(telling.words) > 1
        if is_talk or ((earlier or story.discussed) and story.has_passed(who)) or not (plays or player):
            continue
        clause.done = story.add(ToldMove("pass" if player else "all_pass", player, telling.line, [*clause.words, word]))
        if plays and (telling.later or earlier):
            (telling.later or plays[played_last and len(plays) > 1]).follow(clause.done)


def _goes_out(telling: Telling, word: Word) -> bool:
    """With the cards that follow, or with the play that was just told."""
    clause, last = telling.clause, telling.story.last_play()
    following, are_last = telling.ahead("first", "second", "third", "filler", "out"), word.has("last_cards")
    names_them = are_last and telling.ahead("comma", "be", "filler", "article", "colon", "dash").has("mention")
    if not clause.done and (following.has("with", "onto") or names_them):
        clause.out, clause.verb = True, clause.verb or word
        return True
    ends = are_last or following.has(*BOUNDARY)
    is_theirs = last is not None and last is telling.story.moves[-1] and last.player == clause.subject
    if last and is_theirs and ends:
        last.out = True
        return True
    return False
