"""What pages of every kind use."""
