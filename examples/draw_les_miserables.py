"""Draw the characters of Les Miserables, coloured by community and sized by PageRank.

This makes the picture in the README: python examples/draw_les_miserables.py docs/images/les_miserables.png
"""

import sys

import sociograph as sg

graph = sg.datasets.les_miserables()
communities, importance = sg.find_communities(graph), sg.pagerank(graph)
print(communities, importance, sep="\n")

try:
    ax = sg.draw(graph, color=communities, size=importance)
except sg.MissingExtraError as error:
    print(f"No picture. {error}")
else:
    path = sys.argv[1] if len(sys.argv) > 1 else "les_miserables.png"
    ax.figure.savefig(path, dpi=80)
    print(f"Wrote {path}")
