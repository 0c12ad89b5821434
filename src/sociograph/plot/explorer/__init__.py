"""The page in which to explore a network. Python prepares the data, and ``page/`` shows it."""
