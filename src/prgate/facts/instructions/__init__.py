"""What an instruction file says, and what the repository around it holds."""
