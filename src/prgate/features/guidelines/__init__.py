"""`prgate guidelines`: lints and blind-reviews the files that coding agents load as instructions."""
