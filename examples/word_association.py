"""Priming and word senses in a small association network.

The strengths are made up. Real norms, such as those of Nelson, McEvoy and Schreiber (1998), have this form:
a cue, and the share of people who answered with each word.
"""

import sociograph as sg

ASSOCIATIONS = {
    "doctor": {"nurse": 0.5, "hospital": 0.3, "sick": 0.2},
    "nurse": {"doctor": 0.6, "hospital": 0.4},
    "hospital": {"sick": 0.4, "doctor": 0.3, "nurse": 0.2, "bill": 0.1},
    "sick": {"doctor": 0.6, "water": 0.4},
    "bill": {"money": 0.8, "duck": 0.2},
    "money": {"bank": 0.5, "loan": 0.3, "bill": 0.2},
    "loan": {"money": 0.6, "bank": 0.4},
    "bank": {"money": 0.4, "loan": 0.2, "river": 0.2, "shore": 0.2},
    "river": {"water": 0.5, "shore": 0.3, "bank": 0.2},
    "shore": {"water": 0.6, "river": 0.4},
    "water": {"river": 0.7, "duck": 0.3},
    "duck": {"water": 0.7, "bill": 0.3},
}
edges = [(cue, word, share) for cue, answers in ASSOCIATIONS.items() for word, share in answers.items()]
graph = sg.from_edges(edges, directed=True)

print("Priming: the activation of 'nurse' over time, when it is read at step 3 after another word")
for prime in ("doctor", "river"):
    activation = sg.diffuse_activation(graph, {prime: 100}, steps=5, loss=0.1, injections={3: {"nurse": 100}})
    print(f"  after {prime:7}", *(f"{state['nurse']:6.1f}" for state in activation.history()))

print("\nThe sense of 'bank' depends on its context")
for context in (["loan", "money"], ["river", "shore", "water"]):
    activation = sg.spread_activation(graph, "bank", context=context, off_context=0.2)
    print(f"  near {', '.join(context)}: {', '.join(activation.reached[1:4])}")

print("\nWhat comes to mind from 'doctor', if each word fires once")
activation = sg.fire_activation(graph, "doctor")
print(" ", ", ".join(f"{word} {level:.2f}" for word, level in activation.top(6)))
print(activation.explain("water"))

print("\nWhat links 'hospital' and 'water'?")
print(sg.marker_passing(graph, ["hospital", "water"]))
