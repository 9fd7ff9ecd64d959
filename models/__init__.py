"""The networks that Earshot ships, and their training."""
