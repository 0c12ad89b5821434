"""Where to draw each node. Nothing here needs matplotlib."""
