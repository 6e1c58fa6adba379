"""The command line. A command's module holds its flags and its printing, and leaves the work to a workflow."""
