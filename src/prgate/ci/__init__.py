"""CI systems: how to tell that prgate runs in one, what the run is about, and how a step reports."""
