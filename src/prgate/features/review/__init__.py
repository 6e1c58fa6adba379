"""`prgate review`: a panel of critics, a ledger of evidence, and the gate that decides from it."""
