"""What a host needs: running the bot, backing it up and watching it."""
