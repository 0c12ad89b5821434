"""From documents to overlapping topics, without knowing how many there are.

Each document becomes a row of weighted words, the rows become a graph of similar documents, and
FuzzyMajorClust finds that graph's clusters. The headlines are made up.
"""

import numpy as np

import sociograph as sg

HEADLINES = [
    "Crude oil prices rise as refinery output falls",
    "Refinery fire cuts crude oil output",
    "Oil producers agree to limit crude output and lift prices",
    "Crude oil stocks grow at the refinery and prices slip",
    "Wheat harvest suffers as drought hits grain farmers",
    "Grain farmers expect a record wheat harvest",
    "Rain ends the drought in time for the wheat harvest",
    "Drought forces farmers to sell grain and wheat early",
    "Port strike leaves cargo ships waiting",
    "Dock workers end strike and cargo ships leave port",
    "Cargo ships avoid the port as dock workers protest",
    "Port workers vote to strike over cargo rules",
    "Port strike holds up ships with the wheat harvest of grain farmers",
    "Cargo ships with crude oil for the refinery wait in port",
]
STOP_WORDS = ["a", "and", "as", "at", "for", "in", "of", "over", "the", "to", "up", "with"]

# Words weigh more the fewer documents have them (tf-idf).
documents = [sg.document_graph(headline, stop_words=STOP_WORDS) for headline in HEADLINES]
words = sorted({word for document in documents for word in document})
counts = np.array([[word in document for word in words] for document in documents])
rows = counts * np.log(len(documents) / counts.sum(axis=0))

graph = sg.similarity_graph(rows, nodes=HEADLINES)
topics = sg.fuzzy_majorclust(graph)

print(f"{topics.n_clusters} topics")
for topic, word_weights in enumerate(topics.memberships.T @ rows):
    print(f"  {topic}:", ", ".join(words[i] for i in np.argsort(-word_weights, kind="stable")[:4]))
print("In more than one topic")
for headline, shares in topics.overlaps().items():
    print(f"  {headline}:", ", ".join(f"{share:.0%} topic {topic}" for topic, share in shares.items()))
