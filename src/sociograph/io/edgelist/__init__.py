"""Tables in text files, as programs write them and people type them.

``preamble`` takes in what the first lines declare, ``dialect`` and ``comments`` settle how lines split,
and ``start`` and ``headers`` where the table starts. ``sheet`` reads its cells (through ``digits``, on
arrays, where they are plain numbers), ``roles`` picks the columns, and ``values`` gives them their types.
"""
