"""Says which messages each table should have, and tells the table what became of them."""
