"""Seven ways to find the factions of Zachary's karate club, beside the split that really happened."""

import sociograph as sg

club = sg.datasets.karate_club()
sides = club.node_data["club"]
tree = sg.girvan_newman(club)
results = {
    "find_communities": sg.find_communities(club),
    "Leiden": sg.leiden(club),
    "consensus of 16 Leiden runs": sg.consensus_communities(club),
    "Girvan-Newman, best level": tree.best(),
    "Girvan-Newman, first split": tree.cut(2),
    "spectral bisection": sg.spectral_bisection(club),
    "spectral, by eigengap": sg.spectral_communities(club),
}

print(f"{'method':28}clusters  modularity  normalized cut  AMI with the real split")
for method, found in results.items():
    print(
        f"{method:28}{found.n_clusters:8}{sg.modularity(club, found):12.3f}"
        f"{sg.normalized_cut(club, found):16.3f}{sg.adjusted_mutual_info(found, sides):25.3f}"
    )

chosen = results["find_communities"]
print("\nThe scales that find_communities compared:")
print(chosen.scales)

print("\nIts communities:")
print(sg.community_summary(club, chosen))

print("\nPairs or more who share at least five friends:")
for members, friends in sg.trawl(club, 2, 5):
    print(f"  {sorted(members)} all know {sorted(friends)}")
