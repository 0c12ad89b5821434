"""One module for each family of jobs."""
