"""Rules that read the description alone."""

from prgate.features.check.rules.description.characters import em_dash, emoji
from prgate.features.check.rules.description.code_in_prose import bullet_per_file, path_in_prose, symbol_in_prose
from prgate.features.check.rules.description.disclosure import ai_disclosure_missing
from prgate.features.check.rules.description.emptiness import empty_body, empty_template_section, oversized_input
from prgate.features.check.rules.description.opener import vacuous_opener
from prgate.features.check.rules.description.phrases import method_narration, reviewer_instruction, verdict_clause
from prgate.features.check.rules.description.placeholder import placeholder_body
from prgate.features.check.rules.description.template import template_ignored

RULES = (
    empty_body,
    oversized_input,
    vacuous_opener,
    empty_template_section,
    template_ignored,
    ai_disclosure_missing,
    em_dash,
    emoji,
    path_in_prose,
    method_narration,
    verdict_clause,
    reviewer_instruction,
    bullet_per_file,
    symbol_in_prose,
    placeholder_body,
)
