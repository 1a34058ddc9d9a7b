"""What is stored of the public messages that are kept up to date."""
