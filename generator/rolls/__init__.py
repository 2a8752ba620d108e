"""Rolling people, tables and adventures in a campaign, and saving them there."""
