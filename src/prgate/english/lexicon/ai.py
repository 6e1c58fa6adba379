"""Names for AI, and the words with which an author says that it helped."""

from prgate.english.lexicon import Lexicon
from prgate.english.lexicon.grammar import GRAMMAR
from prgate.english.tokens import Token

_GENERAL = "ai, a.i, llm, llms, genai, ia, ki, ии"
_PRODUCTS = (
    "claude, chatgpt, gpt, copilot, codex, gemini, devin, aider, opencode, jules, cline, openhands, junie, kiro, "
    "deepseek, qwen, grok, codeium, tabnine, antigravity, cursoragent"
)
_PLAIN_WORDS = "cursor, windsurf, amp, opus, sonnet, haiku, mistral, llama"
_NAMES = frozenset(f"{_GENERAL}, {_PRODUCTS}, {_PLAIN_WORDS}".split(", "))
_PHRASE_CUES = frozenset(("agent", "agents", "assistant", "assistants", "intelligence", "language"))
_SIGNS_TO_SPACES = str.maketrans(dict.fromkeys("!\"'’“”()*,-/:;<>?[]_—–.", " "))


def may_name_ai(text: str) -> bool:
    """A cheap test, which spares most text the tokeniser."""
    lowered = text.lower()
    words = lowered.translate(_SIGNS_TO_SPACES).split()
    return not (_NAMES.isdisjoint(words) and _PHRASE_CUES.isdisjoint(words)) or "a.i." in lowered


def _is_model_name(token: Token) -> bool:
    """Such as "gpt-5", "claude-opus-4" or "ChatGPT/Copilot", but not "cursor-based"."""
    first, *others = token.key.removeprefix("l'").replace("/", "-").split("-")
    is_joined = first != token.key and first in _NAMES
    return is_joined and all(part[:1].isdigit() or part in _NAMES or part in AI_WORDS["AI_KIND"] for part in others)


def _is_content_word(token: Token) -> bool:
    """A word that can go on a noun phrase, as "adapter" does in "the OpenAI adapter"."""
    is_word = token.key[0].isalnum() and "@" not in token.key and not token.key.endswith("ly")
    return token.key == "'s" or (is_word and token.key not in AI_WORDS["SMALL_WORD"])


AI_WORDS: Lexicon = Lexicon(
    {
        # Names
        "AI": "AI_IN_GENERAL, AI_PRODUCT",
        "AI_IN_GENERAL": f"{_GENERAL}, artificial intelligence, language model(s), coding agent(s), "
        "coding assistant(s), autonomous agent(s)",
        "AI_PRODUCT": f"{_PRODUCTS}, ALSO_A_WORD, MODEL_NAME",
        "ALSO_A_WORD": _PLAIN_WORDS,
        "MODEL_NAME": _is_model_name,
        "AI_KIND": "code, cli, chat, coding, assistant(s), agent(s), tool(s), tooling, model(s), pair programmer, pro, "
        "flash, mini, composer, ide, autocomplete, suggestions, HELP, 's help, 's assistance",
        "AI_TAIL": "AI, AI_KIND, VERSION, DIGITS",
        "BOT_ACCOUNT": lambda token: not _NAMES.isdisjoint(token.key.split("-")),
        "AI_OR_AGENT": "AI, BOT_ACCOUNT, agent",
        # The phrase around a name
        "IN_LY": lambda token: token.key.endswith("ly"),
        "MANNER": "ADVERB, IN_LY, in part, pair, vibe",
        "SMALL_WORD": "DETERMINER, PRONOUN, PREPOSITION, JOINER, ADVERB, AUXILIARY, NEGATION, BUT, WHICH, IF, BECAUSE, "
        "BY, acting, running, https, http, pour, para, für, erstellt, generiert, und, et, y",
        "NOUN": _is_content_word,
        "MODIFIER": "DETERMINER, NOUN",
        # What was made, and how. Only authors write; a product, too, can generate and create.
        "WORK": "pr, change(s), patch, commit(s), code, diff, description, text, summary, fix(s), test(s), draft, "
        "implementation, work, contribution, docs, documentation, refactor, refactoring, wording, everything",
        "THIS": "this, these, it",
        "WRITTEN": "written, drafted, authored, coauthored, co-authored, co-written, co-developed, implemented, "
        "developed, prepared, coded, vibe-coded, refactored, programmed, pair-programmed, assisted, debugged, "
        "investigated, rédigé",
        "MADE": "WRITTEN, generated, created, made, produced, built, done, did, edited, polished, translated, "
        "suggested, opened, wrote, co-wrote, rewrote, rewritten, proofread, généré, erstellt, generiert, generado, "
        "gerado",
        "BY": "by, with, using, via, through, avec, par, mit, von, con, por, com, с",
        "HELP": "help, assistance, aid, l'aide, hilfe, ayuda, помощью",
        "HELPED": "helped, assisted, contributed",
        "VOUCH": "review+, check+, read, verify+, understand, understood, responsible, responsibility, mistake(s)",
        "USED": "used, asked, prompted, consulted, involved, leveraged, employed, paired with, worked with, relied on",
        "DEED": "MADE, HELP, HELPED, USED, helping, had, let, am",
        "WAS": "was, were, has been, have been",
        # Labels and forms
        "MADE_BY": lambda token: (
            token.key.endswith(("-by", "-with")) and token.key.rpartition("-")[0] in AI_WORDS["MADE"]
        ),
        "USE": "use, used, usage, HELP, assisted, generated, disclosure, declaration, involvement, helped",
        "YES": "yes, true, used, some, partial, partially, partly",
    },
    extends=GRAMMAR,
)
