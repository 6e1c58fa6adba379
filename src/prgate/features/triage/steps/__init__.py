"""The steps of a guide's process. Each is one `@step` record, in any module here."""
