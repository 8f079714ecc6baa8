"""Commands that read or change a campaign."""
