"""Each server's panel and daily post, as they are stored."""
