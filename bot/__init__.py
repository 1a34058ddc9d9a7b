"""The Tressette bot: rules, computer players, tables and the client that joins them to Discord."""
