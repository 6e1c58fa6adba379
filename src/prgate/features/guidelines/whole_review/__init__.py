"""The blind review of whole instruction files, against facts from the repository."""
