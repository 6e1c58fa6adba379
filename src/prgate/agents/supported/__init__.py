"""One file for each agent, named as the agent is on the command line. `agents.catalog` lists them."""
