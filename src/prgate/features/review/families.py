"""Places a model family, however it is spelt: `Claude Code`, `claude-opus-4` and `Anthropic` are one."""

from collections.abc import Iterable
from itertools import pairwise

from prgate.core.regex import Regex

# Cursor, Copilot, Ollama and their like are left out: they run any maker's models.
MAKERS = {
    "anthropic": "claude claudecode opus sonnet haiku",
    "openai": "gpt chatgpt codex",
    "google": "gemini gemma codegemma deepmind jules",
    "meta": "llama codellama",
    "mistral": "mistralai mixtral codestral devstral magistral ministral",
    "alibaba": "qwen qwq codeqwen",
    "deepseek": "",
    "xai": "grok",
    "moonshot": "moonshotai kimi",
    "zhipu": "zai glm chatglm",
    "microsoft": "phi",
    "amazon": "nova titan",
    "cohere": "",
    "ibm": "granite",
    "minimax": "",
    "nvidia": "nemotron",
}
_MAKER_OF = {word: maker for maker, words in MAKERS.items() for word in (maker, *words.split())}
_WORD = Regex(r"[^\W\d_]+|\d+")
_OPENAI_SERIES = Regex(r"(?i)\bo[1-9]\b")  # o3, o4-mini


def makers_of(family: str) -> set[str]:
    """The makers that a name shows. There can be two, as in `deepseek-r1-distill-llama`."""
    words = _words(family)
    joined = (first + second for first, second in pairwise(words))
    makers = {_MAKER_OF[word] for word in (*words, *joined) if word in _MAKER_OF}
    return makers or ({"openai"} if _OPENAI_SERIES.search(family) else set())


def are_kin(one: str, other: str) -> bool:
    """Whether two names have a maker in common, or one only adds words to the other, as `acme-large` does to `acme`."""
    ours, theirs = _words(one), _words(other)
    if not (ours and theirs):
        return False
    extends = all(word == their_word for word, their_word in zip(ours, theirs, strict=False))
    return extends or "".join(ours) == "".join(theirs) or bool(makers_of(one) & makers_of(other))


def can_place(family: str, defined: Iterable[str]) -> bool:
    """Whether a name is a known maker's, or that of a family which the user has given to a model."""
    return bool(makers_of(family)) or any(are_kin(family, other) for other in defined)


def differs(family: str, author: str) -> bool:
    """Whether a family is surely not the author's. One that has no name could be."""
    return bool(_words(family) and _words(author)) and not are_kin(family, author)


def _words(name: str) -> list[str]:
    return _WORD.findall(name.casefold())
