"""Recommend films, tags and people on one graph with several types of node and edge.

The viewers, their ratings and the tags are made up.
"""

import sociograph as sg

RATINGS = {
    "Ann": {"Alien": 5, "Blade Runner": 4},
    "Bo": {"Alien": 4, "Solaris": 5, "The Thing": 4},
    "Cy": {"Blade Runner": 5, "Chinatown": 5, "Heat": 3},
    "Di": {"Heat": 5, "Chinatown": 4, "Fargo": 5},
}
TAGS = {
    "Alien": ["space", "horror"],
    "Blade Runner": ["noir", "robots"],
    "Chinatown": ["noir", "crime"],
    "Fargo": ["crime", "snow"],
    "Heat": ["crime"],
    "Solaris": ["space"],
    "The Thing": ["horror", "snow"],
}
FRIENDS = [("Ann", "Di"), ("Bo", "Cy")]

edges = [(user, film, stars / 5, "rated") for user, films in RATINGS.items() for film, stars in films.items()]
edges += [(film, tag, 1, "tagged") for film, tags in TAGS.items() for tag in tags]
edges += [(one, other, 1, "knows") for one, other in FRIENDS]
types = dict.fromkeys(RATINGS, "user") | dict.fromkeys(TAGS, "film")
types |= {tag: "tag" for tags in TAGS.values() for tag in tags}
graph = sg.from_edges(edges, weight=2, edge_type=3, node_data={"type": types})

print("Films for Ann, from everything known about her:")
print(sg.recommend(graph, "Ann", k=3, node_types="film", via="first"))

print("\nThe same, with her friends' tastes left out:")
print(sg.recommend(graph, "Ann", k=3, node_types="film", via="first", edge_types={"knows": 0}))

print("\nTags that Solaris lacks:")
print(sg.recommend(graph, "Solaris", k=2, node_types="tag"))

print("\nFilms that fit a pile of a film and a tag, by their tags alone:")
print(sg.recommend(graph, ["Heat", "horror"], k=3, node_types="film", edge_types="tagged"))

print("\nPeople with Ann's taste:")
print(sg.recommend(graph, "Ann", k=2, node_types="user", edge_types="rated"))

view = sg.ambient_view(graph, "Ann", k=8)
print("\nAround Ann:", ", ".join(view))
print(
    "Strongly connected to her:",
    ", ".join(node for node in view.neighbors("Ann") if node not in graph.neighbors("Ann")),
)
