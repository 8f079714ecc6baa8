"""The tavern in a browser tab, under Pyodide. Its other half is in scripts/."""
