"""What each viewer may do, subject by subject, and why not where they may not."""
