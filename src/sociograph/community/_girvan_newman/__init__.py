"""The Girvan-Newman method."""
