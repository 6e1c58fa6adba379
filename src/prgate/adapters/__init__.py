"""One outside thing each: files, git, the store, forges, models, agents, CI."""
