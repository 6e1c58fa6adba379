"""The release. Packaging reads it from here."""

VERSION = "0.1.0"
