"""What a server's managers have chosen."""
