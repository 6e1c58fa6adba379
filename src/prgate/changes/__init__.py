"""What a diff does: kinds of file, manifests, tests and names."""
