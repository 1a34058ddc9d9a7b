"""What the bot says, in each language: catalogues, the game's words, and refusals."""
