"""Five ways to find the factions of Zachary's karate club, beside the split that really happened."""

import sociograph as sg

club = sg.datasets.karate_club()
sides = club.node_data["club"]
tree = sg.girvan_newman(club)
results = {
    "Leiden": sg.leiden(club),
    "Girvan-Newman, best level": tree.best(),
    "Girvan-Newman, first split": tree.cut(2),
    "spectral bisection": sg.spectral_bisection(club),
    "spectral, by eigengap": sg.spectral_communities(club),
}

print(f"{'method':28}clusters  modularity  normalized cut  NMI with the real split")
for method, found in results.items():
    print(
        f"{method:28}{found.n_clusters:8}{sg.modularity(club, found):12.3f}"
        f"{sg.normalized_cut(club, found):16.3f}{sg.normalized_mutual_info(found, sides):25.3f}"
    )

print("\nLeiden's communities:")
print(sg.community_summary(club, results["Leiden"]))

print("\nPairs or more who share at least five friends:")
for members, friends in sg.trawl(club, 2, 5):
    print(f"  {sorted(members)} all know {sorted(friends)}")
