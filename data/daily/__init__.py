"""The daily deals, as they are stored."""
