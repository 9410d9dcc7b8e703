"""The words that name an answer, put it aside, or take it back."""

import re

from fifteen_kit.formats.replies.drawings import BOARD
from fifteen_kit.formats.replies.markup import BOX


def any_of(*patterns: str) -> re.Pattern[str]:
    """Matches any of these as whole words, in either case."""
    return re.compile(rf"(?<![\w'])(?:{'|'.join(patterns)})(?!\w)", re.IGNORECASE)


_ANSWER = "answer|antwort|réponse|respuesta|resposta|risposta|ответ"
_MOVES = "solutions?|moves|sequence|path|route|actions|letters|string|result|output|plan"

FINAL = re.compile(rf"(?i){BOX}|答案|\b(?:{_ANSWER}|final (?:\w+ )?(?:{_MOVES}))\b")
NAMED = any_of(_MOVES, "summary|conclusion|in short|tiles (?:to move|moved)|move order")
LABEL = re.compile(rf"(?i)(?:(?:so|my|the|final),? )*+(?:{_ANSWER}) ?(?::|$)|[^{BOX}]*+{BOX}")
"""A sentence that begins so is meant to give the answer, whatever follows."""
NO_MOVES = re.compile(r"(?i) ?(?:\[ ?\]|already solved|no moves (?:are )?(?:needed|required))")
CONCLUSION = any_of("so|thus|therefore|hence|full|complete|total|shortest|optimal|combined|summary")
_NO_NEW_ANSWER = any_of(BOARD, r"above|solvable|solved|\w+ (?:moves?|steps)|yes|none|null|n/a")

CHOICES = any_of(
    r"(?<!of )(?<!est )(?:possible|legal|valid|available|allowed) (?:\w+ )?(?:moves|actions)",
    r"options|choices|candidates|possibilities|sequences|combinations|or ?$",
    r"can (?:either )?(?:move|go|slide)(?= blank| the blank|:? ?$)",
    r"(?:not|never|cannot|\w+n't|instead of|rather than)"
    r"(?: (?:be|move|slide|play|use|tile|the|blank)){0,4}+ ?$",
)
"""What follows these words is not played."""
CONDITION = any_of(r"if|unless|whether|suppose|assuming|otherwise|example|e\.g|such as")
_ASIDE = any_of(
    r"another|alternative\w*|also|either|option|candidate|maybe|perhaps|might|could|try|tried",
    r"trying|longer|closest|reverse\w*|inverse|scramble\w*|wrong|incorrect|previous|earlier",
    r"(?:first|last|next|remaining) (?:\w+ )?moves|considered",
)
_TURN = any_of("so|therefore|thus|hence")

DOUBT = any_of(
    r"wait|actually|hmm+|oops|sorry(?! for)|apolog\w+",
    r"correct(?:ion|ed)|correct (?:\w+ )?(?:is|are)",
    rf"(?:correct|right|revised|updated|better|(?<!no )shorter) (?:move )?(?:{_MOVES}|one|way)",
    r"instead|i meant?|should (?:be|have been)|make that|second thought|^no(?=[,.!])|mistake",
    r"re(?:do|consider|think|compute|calculate|count)|(?:hold|hang) on|can't be right",
    r"edit|typo|simplif\w+|shorten\w*|reduces|change (?:my|that)",
)
CHECKING = any_of(r"(?:re-?|double-)?check\w*|verif\w+|confirm\w*|trac(?:e|ing)")
APPROVAL = any_of(r"^yes|(?:that|this|it)(?:'s| is)? (?:correct|right|works|solves)")
_FAILURE = (
    r"(?:'s| is| was| are| were| seems| looks)(?: \w+ly| also| still)?"
    r"(?: wrong| incorrect| illegal| invalid| a mistake"
    r"|(?: not|n't)(?: quite)? (?:right|correct|it|legal|valid|the goal|solved))"
    r"| (?:(?:does|did|do)(?:n't| not)|won't) (?:\w+ly )?(?:work|solve|reach)| fail(?:s|ed)"
)
FAILS = re.compile(rf"\]?(?:{_FAILURE})")
_RETRACTION = any_of(
    rf"(?:that|this|it|which|(?:that|this|my|the) (?:answer|solution|sequence))(?:{_FAILURE})",
    r"i (?:made an? (?:mistake|error)|was wrong)|scratch that|take that back|dead end",
    r"(?:ignore|disregard) (?:that|the above)|start (?:over|again)|try again",
)
_OF_THE_PAST = any_of("earlier|previous|before|at first|initially|yet")
_OF_BLANK = any_of(
    r"blank(?:'s)? (?:\w+ )?(?:moves?|movements?|directions?|path|goes)|^blank(?=:)",
    r"(?:moving|moves? (?:of|for)|(?:movement|direction|path|term)s? of) (?:the )?blank",
    r"(?:move|slide) (?:the )?blank(?: as follows| like this| like so| in this order)?(?=:)",
)


def last_clause(lead: str) -> str:
    """The part of a sentence that still bears on what follows it."""
    return _TURN.split(lead)[-1]


def is_aside(lead: str) -> bool:
    """Whether moves after these words are a supposition or an afterthought."""
    clause = last_clause(lead)
    nearest = clause.rstrip(", ").rpartition(",")[2]
    return bool(CONDITION.search(clause) or _ASIDE.search(nearest))


def gives_another_answer(sentence: str) -> bool:
    """Whether words in an answer's place are one, and do not just count or point at the moves."""
    return not (_NO_NEW_ANSWER.search(sentence) or is_aside(sentence.partition(BOX)[0]))


def retracts(sentence: str) -> bool:
    found = _RETRACTION.search(sentence)
    if not found or sentence.endswith("?") or _OF_THE_PAST.search(sentence):
        return False
    # In "after U it is not solved", the words are about one move and not about the answer.
    is_of_a_move = re.match("(?i)it|which", found[0]) and re.search(r"\b[UDLR]\b", sentence)
    return not (is_of_a_move or CONDITION.search(sentence[: found.start()]))


def names_blank(words: str) -> bool:
    """Whether these words, which stand beside directions, say that they are the blank's."""
    return bool(_OF_BLANK.search(words)) and not re.search(r"(?i)\b(?:tile|not\b|opposite)", words)
