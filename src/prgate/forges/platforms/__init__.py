"""One file for each kind of forge. `forges.catalog` lists them."""
