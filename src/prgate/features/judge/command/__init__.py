"""`prgate judge`, `prgate audit` and `prgate receipt`."""
