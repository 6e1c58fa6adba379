"""Scripts that run inside a project's own interpreter. They import nothing of prgate, and need only Python 3.8."""
