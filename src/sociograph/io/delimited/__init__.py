"""Tables in text files, as programs write them and people type them.

``dialect`` settles how lines split, ``headers`` where the table starts, ``sheet`` reads its cells
(``digits`` does that on arrays for plain numbers), and ``values`` turns cells into names and numbers.
"""
