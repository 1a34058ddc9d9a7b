"""Games played with real cards, which a loser confirms."""
