"""Saying why a typed term has no vector, and offering terms that have one."""

import numpy as np
lazy from rapidfuzz.distance import OSA

from core.errors import UserError
from core.io.arrays import top
from core.lexicon.expressions import words_of
from core.lexicon.lexicon import OPEN_CLASSES, Lexicon
from core.lexicon.reading import Reader, Reading, State
from core.lexicon.trees import MAX_CONTENT_WORDS
from core.vectors.vocabulary import near_spellings

SUGGESTIONS = 6
MISSPELLING_RATIO = 500  # how many times commoner than a word its correction is, at least


class NoVectorError(UserError):
    """A term cannot be used. Says why, and offers terms that can."""

    def __init__(self, state: State, reason: str, suggestions: list[str]) -> None:
        offer = f" Try: {', '.join(suggestions)}." if suggestions else ""
        super().__init__(reason + offer)
        self.state, self.reason, self.suggestions = state, reason, suggestions


def usable(reader: Reader, text: str, readings: list[Reading], role: str = "") -> list[Reading]:
    """Return the readings (of one role, if given) that are stored, or raise why none is."""
    readings = in_role(text, readings, role)
    if stored := [reading for reading in readings if reading.row is not None]:
        return stored
    if not readings:
        raise unread(reader, text)
    if isinstance(readings[0].item, int):
        raise too_rare(reader, readings[0], text)
    # The likeliest reading may be of a kind that is not counted, as "speak English" may be.
    likeliest = readings if role else reader.expressions(text)
    raise _not_stored(reader, likeliest[0], text)


def in_role(text: str, readings: list[Reading], role: str) -> list[Reading]:
    """Keep the readings of one role or part of speech, if one is given."""
    kept = [each for each in readings if role.lower() in {"", each.role.lower()}]
    if readings and not kept:
        known = ", ".join(dict.fromkeys(each.role for each in readings))
        raise UserError(f"“{text.strip()}” cannot be read as {role}, only as {known}.")
    return kept


def state_of(lexicon: Lexicon, reading: Reading) -> str:
    """Say what the corpus has of a term, to follow "It is"."""
    if reading.left_out:
        return f"not counted, since this model leaves out {reading.left_out}"
    return f"seen {reading.frequency:,}×" if reading.frequency else lexicon.unseen


def correction(reader: Reader, word: int) -> str:
    """Return a far commoner word of its class that differs from a rare one by a letter, if any."""
    lexicon, spelling = reader.lexicon, reader.lexicon.label(word)
    min_count = MISSPELLING_RATIO * max(map(lexicon.count, reader.look_up(spelling) or [word]))
    common = lexicon.spellings[: int(np.sum(lexicon.word_counts >= min_count))]
    pos = lexicon.pos(word).replace("PROPN", "NOUN")
    near = [
        each
        for each in near_spellings(spelling, common)
        if reader.forms.tag(each) in {pos, lexicon.pos(word)}
    ]
    return next((each for each in near if OSA.distance(each, spelling) == 1), "")


def too_rare(reader: Reader, word: Reading, text: str = "", has_text: bool = True) -> NoVectorError:
    """Say why a word, typed alone or within `text`, has no vector."""
    tokens = reader.tokens(text or word.label)
    if word.role not in OPEN_CLASSES:
        reason = f"“{word.label}” is a function word, and has no vector."
        return NoVectorError(
            State.UNCOUNTED, f"{reason} Type a noun, verb, adjective or adverb.", []
        )
    reason = f"“{word.label}” is seen but too rare ({word.frequency}×) to have a vector."
    if meant := correction(reader, word.word):
        typed = next((each for each in tokens if word.word in reader.look_up(each)), word.label)
        offers = _respelled(reader, tokens, typed, [meant])
        return NoVectorError(State.RARE, f"{reason} It may be a misspelling of “{meant}”.", offers)
    if not has_text:
        reason += " This model keeps no contexts from which one could be induced."
    way_on = "Type a commoner word" if has_text else "Type a commoner word, or teach this one"
    others = [each for each in _content(reader, tokens) if reader.lexicon.label(each) != word.label]
    return NoVectorError(State.RARE, f"{reason} {way_on}.", phrases_with(reader.lexicon, others))


def unread(reader: Reader, text: str) -> UserError:
    """Say why a text has no reading of the kind that was wanted."""
    lexicon, tokens = reader.lexicon, reader.tokens(text)
    if not tokens:
        return UserError("Type a word or a phrase.")
    content, typed = _content(reader, tokens), " ".join(tokens)
    offers, words = phrases_with(lexicon, content), list(map(lexicon.label, content))
    if unknown := [token for token in tokens if not reader.is_known(token)]:
        spellings = near_spellings(unknown[0], lexicon.spellings, SUGGESTIONS)
        offers = list(dict.fromkeys(_respelled(reader, tokens, unknown[0], spellings) + offers))
        reason = f"“{unknown[0]}” is an unknown word in this model."
        return NoVectorError(State.UNKNOWN, reason, offers[:SUGGESTIONS])
    if reader.words(typed):
        reason = f"“{typed}” is one word, and a phrase is needed here."
    elif reader.phrases(typed):
        reason, offers = f"“{typed}” is a phrase, and one word is needed here.", words
    elif expressions := reader.expressions(typed):
        return _not_stored(reader, expressions[0], text)
    else:
        reason = f"“{typed}” cannot be read as a phrase: {_why_unlinked(words)}."
    return NoVectorError(State.UNCOUNTED, reason, offers)


def _why_unlinked(words: list[str]) -> str:
    if len(words) < 2:
        return "a phrase links two content words (nouns, verbs, adjectives or adverbs)"
    if len(words) > MAX_CONTENT_WORDS:
        return f"it has more than {MAX_CONTENT_WORDS} content words"
    return "no role links its words in that order. Try two of them, such as a verb and its object"


def _not_stored(reader: Reader, phrase: Reading, text: str) -> NoVectorError:
    lexicon, words = reader.lexicon, words_of(phrase.item)
    if max(words) >= lexicon.stored_words:
        return too_rare(reader, reader.reading(max(words)), text)
    offers = phrases_with(lexicon, words, phrase.role) or phrases_with(lexicon, words)
    why = state_of(lexicon, phrase)
    if phrase.frequency:
        why = f"seen but too rare ({phrase.frequency}×) to have a vector"
    return NoVectorError(phrase.state, f"“{phrase.label}” is {why}.", offers)


def _content(reader: Reader, tokens: list[str]) -> list[int]:
    return [reader.look_up(token)[0] for token in tokens if reader.forms.tag(token) in OPEN_CLASSES]


def _respelled(reader: Reader, tokens: list[str], wrong: str, spellings: list[str]) -> list[str]:
    """Put each spelling in the wrong token's place, and keep the texts that can then be read."""
    texts = [" ".join(new if token == wrong else token for token in tokens) for new in spellings]
    found = {text: readings[0] for text in texts if (readings := reader.items(text))}
    return sorted(found, key=lambda text: (found[text].row is None, not found[text].frequency))


def phrases_with(lexicon: Lexicon, words: list[int], role: str = "") -> list[str]:
    """Return the commonest stored phrases of each of the words, which take turns."""
    stored, found = lexicon.stored, []
    fits = stored.role == lexicon.role_numbers[role] if role in lexicon.roles else True
    for turn, word in enumerate(words):
        same = lexicon.spelled(lexicon.lemma(word).lower())
        has = (np.isin(stored.head, same) | np.isin(stored.dependent, same)) & fits
        commonest = top(np.where(has, stored.frequency, -np.inf), SUGGESTIONS)
        found += [(place, turn, position) for place, position in enumerate(commonest)]
    texts = (lexicon.surface(lexicon.phrase(stored, position)) for *_, position in sorted(found))
    return list(dict.fromkeys(texts))[:SUGGESTIONS]
