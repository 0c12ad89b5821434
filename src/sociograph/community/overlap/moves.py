"""Changes that belief propagation cannot make itself: new members, new groups, splits and merges.

Each is a proposal by a rough count. The beliefs then keep it or let it fade.
"""

import numpy as np
from scipy.sparse import csr_array

from ...core.arrays import entry_rows, keep_entries, run_starts
from ...core.types import Array
from ...kernels.triangles import Ties
from ...kernels.votes import best_of_rows
from .._leiden.maximize import maximize
from .background import Background
from .members import Members, shared_groups
from .prior import SHARES

_EXPLAINED = 0.4  # the vote of an edge that a group already explains; a stray one has 1
_LEAST_LOG_ODDS = -5.0  # of a candidate, by a Poisson count of its votes
_MOST_NEW = 4  # candidates of a node at a time, which keeps a hub's cost in bounds
_VOTER = 0.2  # the probability from which a member's edges vote; fainter ones only cost time
_STRAY = 0.3  # the probability of being in no group from which an edge may seed one
_UNSETTLED = 0.1  # the share of stray edges from which a node may be in a seed; fewer are noise
_EDGES_A_RESOLUTION = 15_000  # seeds keep their size on larger graphs if the resolution grows in step
_SEED_GAIN = 0.3  # of the cost of naming its members, which a seed must earn; it has yet to grow
_WELL_KNIT = 0.6  # a group that has this share of its members' edges stands apart, and is not split
_DENSE = 0.4  # unless it is this dense, as two cliques are that a partition had to join
_POWER_STEPS, _VOTING_STEPS = 16, 2  # more found no better splits
_SPLIT_GAIN = 0.62  # of its cost, which a split must earn; halves of a random group earn about 0.6
_MERGE_LOSS = 0.8  # of the cost saved, which a merge may lose; a sum over all memberships would cost less
_CLOSE = 0.1  # the edges between two groups, relative to those inside, from which they might be one
_DENSEST = 0.8  # keeps the correction for density finite in a clique


def _votes(background: Background, members: Members) -> csr_array:
    """For each node and group, the edges to its members. Those that no group explains count most."""
    links = background.matrix(
        (_EXPLAINED + (1 - _EXPLAINED) * background.stray).astype(np.float32) * background.counts
    )
    voters = keep_entries(members.matrix(members.chance, background.n_nodes), members.chance > _VOTER)
    return links @ voters


def with_candidates(background: Background, members: Members) -> Members:
    """Add unlikely memberships, for the beliefs to judge, where a node has many edges to a group."""
    counts = _votes(background, members)
    # One edge says nothing, unless the node has few.
    least = np.minimum(1.2, background.reach / 6)
    counts = keep_entries(counts, counts.data > least.repeat(np.diff(counts.indptr)))
    node, group, count = entry_rows(counts), counts.indices, counts.data
    n_stray = background.expected_stray()
    volumes = members.by_group(members.chance * n_stray.take(members.node))
    expected = (volumes / n_stray.sum()).take(group) * n_stray.take(node)
    prior = np.log(members.by_group(members.chance) / background.n_nodes).take(group)
    score = count * np.log((count / expected).clip(1)) - count + prior
    new = np.flatnonzero(score > _LEAST_LOG_ODDS)
    if len(new):
        new = new[members.numbered(background.n_nodes)[node.take(new), group.take(new)] == 0]
    new = new[np.lexsort((-score.take(new), node.take(new)))]
    places = np.arange(len(new))
    new = new[places - np.maximum.accumulate(places * run_starts(node.take(new))) < _MOST_NEW]
    ties = np.maximum(count.take(new), SHARES[0] * background.reach.take(node.take(new)))
    # A candidate starts faint, so that it sways nobody before its edges have spoken for it.
    return members.joined(node.take(new), group.take(new), np.full(len(new), 1e-3), ties)


def from_labels(background: Background, labels: Array, weights: Array) -> Members:
    """The clusters of a partition as groups, in which each edge counts with its weight."""
    ties = background.at_nodes(weights * np.equal(*labels.take(background.ends)))
    node = np.flatnonzero(ties)
    # A member starts as likely but not sure, so that its edges can still overrule the partition.
    return Members.of(node, labels.take(node), np.full(len(node), 0.85), ties.take(node))


def seeds(background: Background, generator: "np.random.Generator") -> Members:
    """New groups among the stray edges, by Louvain, for which an edge counts once more for each triangle."""
    stray, n_stray = background.stray * background.counts, background.expected_stray()
    is_unsettled = background.at_nodes(stray) > _UNSETTLED * background.reach
    stray = stray * (stray > _STRAY) * is_unsettled.take(background.ends).all(axis=0)
    links = background.matrix(stray)
    edges = Ties(keep_entries(links, links.data > 0), directed=False)
    half = csr_array((edges.strengths[0] * (1.0 + edges.shared_neighbors(1)), tuple(edges.ends)), links.shape)
    resolution = max(float(background.counts.sum()) / _EDGES_A_RESOLUTION, 1)
    labels = maximize(half + half.T, False, generator, resolution=resolution, n_iterations=1, refining=False)
    found = from_labels(background, labels, stray)
    sizes, inside = np.bincount(found.group), found.by_group(found.ties) / 2
    expected = found.by_group(n_stray.take(found.node)) ** 2 / n_stray.sum() / 2
    gain = inside * np.log((inside / expected).clip(1)) - (inside - expected).clip(0)
    return found.where(
        ((sizes > 2) & (gain > _SEED_GAIN * _naming(sizes, background.n_nodes))).take(found.group)
    )


def split(
    background: Background, members: Members, vouched: bool, generator: "np.random.Generator"
) -> Members:
    """Halve each group whose own edges fall into two parts, nearly well enough to pay for it.

    Members of both parts blur the line, so a split gets the benefit of the doubt. ``merged`` can undo it.
    If a partition has ``vouched`` for the scale, well-knit groups stay whole.
    """
    from scipy.special import entr, rel_entr

    group, n_groups, means = members.group, members.n_groups, members.chance * members.ties
    totals = members.by_group(means)
    is_loose = totals < _WELL_KNIT * members.by_group(members.chance * background.reach.take(members.node))
    is_loose |= (totals > _DENSE * members.by_group(members.chance) ** 2) | (not vouched)
    numbered = keep_entries(members.numbered(background.n_nodes), is_loose.take(group))
    edge, pair = shared_groups(numbered, background.ends)
    pair[0] = numbered.data.take(pair[0]) - 1
    rates = means.take(pair[0]) * means.take(pair[1]) / totals.take(group.take(pair[0]))
    all_rates = np.bincount(edge, rates, len(background.rates)) + background.rates
    pair = pair[:, rates > all_rates.take(edge) / 4]
    half = csr_array((np.ones(pair.shape[1]), tuple(pair)), shape=(len(group), len(group)))
    degrees = np.bincount(pair.ravel(), minlength=len(group)).astype(np.float64)
    side = _sides(half + half.T, degrees, members, generator)

    n_edges, sizes = (members.by_group(degrees) / 2).clip(1), members.by_group(degrees > 0).clip(2)
    cut = np.bincount(group.take(pair[0]), np.not_equal(*side.take(pair)), n_groups) / n_edges
    volume, part = (
        members.by_group(degrees * side) / 2 / n_edges,
        members.by_group((degrees > 0) & side) / sizes,
    )
    # At 0 or 1 the divergence would be infinite.
    expected = (2 * volume * (1 - volume) * sizes / (sizes - 1)).clip(1e-9, 0.999)
    gain = n_edges * (rel_entr(cut, expected) + rel_entr(1 - cut, 1 - expected)) * (cut < expected)
    gain /= 1 - (2 * n_edges / sizes**2).clip(max=_DENSEST)  # a pair has one edge at most
    cost = sizes * (entr(part) + entr(1 - part)) + np.log1p(n_edges)
    leaves = side & (gain > _SPLIT_GAIN * cost).take(group)
    return Members.of(members.node, group + n_groups * leaves, members.chance, members.ties)


def _sides(links: csr_array, degrees: Array, members: Members, generator: "np.random.Generator") -> Array:
    """Two sides in every group at once: the signs of its leading modularity vector, then majority votes."""
    shares = degrees / members.by_group(degrees).clip(1).take(members.group)

    def pull(values: Array) -> Array:
        return links @ values - shares * members.by_group(degrees * values).take(members.group)

    values = generator.standard_normal(len(degrees))
    for _ in range(_POWER_STEPS):
        values = (
            pull(values) / (degrees + 1) + values / 4
        )  # the shift keeps negative eigenvalues from winning
    for _ in range(_VOTING_STEPS):
        values = pull(np.sign(values)) + np.sign(values) / 4
    return values > 0


def merged(background: Background, members: Members) -> Members:
    """Join each two groups that are each other's closest, if their edges do not pay for naming both."""
    partner = _partners(background, members)
    is_paired = (partner != np.arange(len(partner))).take(members.group)
    if not is_paired.any():
        return members
    node, group, chance, ties = (values[is_paired] for values in members)
    host = np.minimum(group, partner.take(group))
    keys, place = np.unique(node * len(partner) + host, return_inverse=True)
    parts, either = np.zeros((2, len(keys))), np.zeros(len(keys))
    parts[(group != host).astype(np.intp), place] = chance * ties
    np.maximum.at(either, place, chance)
    nodes, groups = np.divmod(keys, len(partner))
    union = Members(nodes, groups, either, parts.sum(axis=0) / either)

    edge, pair = shared_groups(union.numbered(background.n_nodes), background.ends)
    home = union.group.take(pair[0])

    def rates(means: Array) -> Array:
        totals = union.by_group(means) + 1e-9
        others = (totals - union.by_group(means**2) / totals).clip(1)
        return means.take(pair[0]) * means.take(pair[1]) / others.take(home)

    apart, together, stray = (
        rates(parts[0]) + rates(parts[1]),
        rates(parts.sum(axis=0)),
        background.rates[edge],
    )
    rest = np.maximum(stray / background.stray.take(edge) - apart, stray)
    loss = np.bincount(home, np.log((rest + apart) / (rest + together)), len(partner))
    costs = _naming(members.by_group(members.chance), background.n_nodes)
    joint_sizes = np.bincount(union.group, either, len(partner))
    saving = costs + costs.take(partner) - _naming(joint_sizes, background.n_nodes)
    joins = (loss < _MERGE_LOSS * saving) & (partner > np.arange(len(partner)))
    stays, is_new = ~(joins | joins.take(partner)).take(members.group), joins.take(union.group)
    return Members.of(*(np.append(old[stays], new[is_new]) for old, new in zip(members, union, strict=True)))


def _partners(background: Background, members: Members) -> Array:
    """The group with which each has most edges for their size, if that is mutual; or else itself."""
    between = members.matrix(members.chance, background.n_nodes).T.tocsr() @ _votes(background, members)
    rows, scale = entry_rows(between), between.diagonal().clip(1e-9) ** -0.5
    closeness = between.data * scale.take(rows) * scale.take(between.indices) * (rows != between.indices)
    best = best_of_rows(rows, closeness)
    best = best[closeness.take(best) > _CLOSE]
    itself = np.arange(members.n_groups)
    partner = itself.copy()
    partner[rows.take(best)] = between.indices.take(best)
    return np.where(partner.take(partner) == itself, partner, itself)


def _naming(sizes: Array, n_nodes: int) -> Array:
    """The nats that it takes to name the members of groups."""
    return sizes * np.log(n_nodes / sizes.clip(1e-9)) + np.log1p(sizes)
