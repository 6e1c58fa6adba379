"""One module for each kind of requirement, named after it. The catalog finds it here."""
