"""What all rules share: the catalog, policy, findings and suppression."""
