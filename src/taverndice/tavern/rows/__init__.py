"""The SQL of play, one module for each table. No rule lives here, so anyone may ask."""
