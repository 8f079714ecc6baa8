"""The campaign's file: SQL, migrations, events and backups."""
