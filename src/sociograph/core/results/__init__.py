"""The result types that all packages share."""
