"""Setting tables for the night, and closing up."""
