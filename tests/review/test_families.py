"""A family is known under any spelling, and an unknown author never passes for another family."""

import pytest

from prgate.features.review.families import can_place, differs, makers_of
from tests.review.desk import CLEAN


@pytest.mark.parametrize(
    ("maker", "spellings"),
    [
        ("anthropic", ["Claude Code", "claude-opus-4", "ClaudeCode", "us.anthropic.claude-3-5", "Sonnet 4.5"]),
        ("openai", ["gpt-5", "GPT4o", "Open AI", "Codex CLI", "o3-mini", "Chat GPT"]),
        ("google", ["gemini-2.5-pro", "Gemini CLI", "gemma3:27b"]),
        ("alibaba", ["qwen2.5-coder:7b", "Qwen Code", "ollama/qwen3"]),
        ("xai", ["x-ai", "grok-4"]),
    ],
)
def test_spellings(maker, spellings):
    for spelling in spellings:
        assert makers_of(spelling) == {maker}
        assert not differs(maker, spelling)
        assert differs("mistral", spelling)


def test_a_model_with_two_makers_is_kin_to_both():
    assert [differs("deepseek-r1-distill-llama", name) for name in ("meta", "DeepSeek", "gpt")] == [False, False, True]


def test_a_teams_own_family_is_known_once_a_model_has_it():
    assert can_place("Acme Coder 2", ["acme"]) and not differs("acme", "Acme Coder 2")
    assert differs("lab-1", "lab-2")
    assert not any(can_place(name, ["acme", "a", ""]) for name in ("antropic", "Cursor", "not a maker", "--"))


def test_an_author_that_cannot_be_placed_is_an_error_and_is_not_remembered(desk):
    desk.start("require-cross-model = true", b=None)
    b = desk.define("b", CLEAN, family="anthropic")
    assert "'antropic'" in desk.json("--author-family", "antropic", code=2)["error"]
    assert not b.prompts
    desk.text("--author-family", "Claude Code", code=14)
    desk.text("clear", "--author-family", "antropic", code=2)
    assert [row["family"] for row in desk.rows("author")] == ["Claude Code"]
    desk.text("--author-family", "gpt-5", code=0)
