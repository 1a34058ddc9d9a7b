"""What is stored or shipped: the database, its migrations, translations and the deck."""
