"""The paths, links and tasks that an instruction file names, and whether they exist."""
