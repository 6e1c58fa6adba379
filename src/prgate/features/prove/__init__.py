"""`prgate prove`: runs the tests, and runs the changed ones again without the change."""
