"""From triples to the facts that bear on a question, ranked, each with the path that led to it."""

import json

import sociograph as sg

TRIPLES = [
    ("Marie Curie", "born_in", "Warsaw"),
    ("Marie Curie", "discovered", "polonium"),
    ("Marie Curie", "discovered", "radium"),
    ("Marie Curie", "married", "Pierre Curie"),
    ("Marie Curie", "won", "Nobel Prize in Physics"),
    ("Pierre Curie", "born_in", "Paris"),
    ("Pierre Curie", "discovered", "polonium"),
    ("Pierre Curie", "discovered", "radium"),
    ("Pierre Curie", "won", "Nobel Prize in Physics"),
    ("Henri Becquerel", "born_in", "Paris"),
    ("Henri Becquerel", "discovered", "radioactivity"),
    ("Henri Becquerel", "won", "Nobel Prize in Physics"),
    ("polonium", "named_after", "Poland"),
    ("Warsaw", "capital_of", "Poland"),
    ("Paris", "capital_of", "France"),
    ("Frédéric Chopin", "died_in", "Paris"),
]
graph = sg.from_edges(TRIPLES, source=0, edge_type=1, target=2, directed=True)

# "What has radium to do with Poland?" An entity linker would give these two nodes.
asked = ["radium", "Poland"]
activation = sg.spread_activation(graph, asked, direction="both", edge_types={"won": 0.5})

print("The entities most related to both, and how each was reached:")
for entity in [name for name in activation.reached if name not in asked][:4]:
    print(f"  {activation[entity]:.2f}  {activation.explain(entity, k=1)[0]}")

print("\nFacts for a prompt, ranked by the activation of both ends:")
context = activation.subgraph(k=6)
facts = [
    (activation[head] * activation[tail], head, relation, tail)
    for relation in context.layers
    for head, tail, _ in context.filter_edges(types=relation).edges()
]
for score, head, relation, tail in sorted(facts, reverse=True)[:6]:
    path = activation.explain(min(head, tail, key=activation.get), k=1)[0]
    print(f"  {score:.2f}  {head} {relation} {tail}    (found by {path})")

print("\nThe shortest connections between the two:")
connection = sg.marker_passing(graph, asked, direction="both")
for path in connection.paths:
    print(" ", path)
print("\nThe first step of one, as JSON:", json.dumps(connection.paths[0].steps[0].to_dict()))

ranks = sg.local_pagerank(graph, "radium", edge_types=["discovered", "named_after"], direction="both")
print("\nNear radium by discovery and naming alone:", ", ".join(ranks.reached))
