"""What one audience may see of a campaign."""
