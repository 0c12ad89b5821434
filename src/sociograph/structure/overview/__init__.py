"""``describe``: the first look at a network."""
