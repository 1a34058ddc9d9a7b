"""The click router, access checks, replies and errors."""
