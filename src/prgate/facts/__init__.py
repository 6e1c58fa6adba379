"""Pure accounts of what a diff does and what a guide asks."""
