"""People you may know, among the characters of Les Misérables (data: Knuth, 1993)."""

import sociograph as sg

graph = sg.datasets.les_miserables()

print("Whom should Cosette meet?")
suggestions = sg.recommend(graph, "Cosette", k=5, via="first")
for person, score, via in suggestions:
    friend, part = next(iter(via.items()))
    print(f"  {person:12} {score:.4f}  ask {friend}, who accounts for {part / score:.0%} of that")

print("\nWhy the first of them?")
print(sg.spread_activation(graph, "Cosette").explain(suggestions[0].node, k=3))

print("\nShould we introduce these two?")
pairs = [("Cosette", "Gavroche"), ("Cosette", "Napoleon")]
for (one, other), score in sg.pair_scores(graph, pairs, mutual=True).items():
    print(f"  {one} and {other}: {score:.4f}")

print("\nHow is Napoleon connected to Gavroche?")
for path in sg.marker_passing(graph, ["Napoleon", "Gavroche"]).paths:
    print(" ", " - ".join(path))

print("\nThe best suggestion for each of several people:")
for person, found in sg.recommend_many(graph, ["Myriel", "Fantine", "Enjolras"], k=1).items():
    print(f"  {person}: {found[0].node}")
