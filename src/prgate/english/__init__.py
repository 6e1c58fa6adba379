"""The one reader of English: tokens, a lexicon, clauses with their force, and patterns."""
