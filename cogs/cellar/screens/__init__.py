"""The cellar's screens."""
