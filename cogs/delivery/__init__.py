"""Keeps Discord's messages in step with the tables, without ever making a game wait."""
