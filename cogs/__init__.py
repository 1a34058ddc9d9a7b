"""Everything Discord: slash commands, the click router, screens and delivery."""
