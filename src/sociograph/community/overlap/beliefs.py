"""Belief propagation for overlapping groups, in time and memory that grow with the edges.

The rate of an edge is the background plus the sum over shared groups c of k_ic k_jc / K_c, where k_ic is the
number of ties that c gives i and K_c their total (Ball, Karrer and Newman, 2011). Each k_ic is 0 or a share
of the degree. Along each edge, for each group that may hold both ends, a node sends the mean of its k_ic as
it would be without that edge. Leaving the edge out keeps two nodes from talking each other into a group.

A membership's likelihood is the product over its edges of 1 + k r, times exp(-k), where r is the rate that a
unit of k adds to the edge over the rate from all else. It is computed at the current k, and extended to the
other shares as if its edges were alike, with the same first two moments. So an edge costs one logarithm.
"""

import numpy as np
from scipy.sparse import csr_array

from ...core.types import Array
from .background import Background
from .members import Members, shared_groups
from .prior import SHARES, Prior, summing

_DAMPING = 0.85  # the part of a message that is new; undamped, the two sides of a group can take turns
_BLOCK = 1 << 15  # edges whose messages stay in the processor's cache
_SUREST = 27.0  # log-odds: as good as certain, and the odds stay well within float32


class Beliefs:
    """The beliefs in a fixed list of possible memberships. ``members`` holds their current values."""

    def __init__(self, background: Background, prior: Prior, members: Members) -> None:
        self.background, self.prior, self.members = background, prior, members
        n_nodes, n_edges = background.n_nodes, background.ends.shape[1]
        self._by_node, self._reach = summing(members.node, n_nodes), background.reach.take(members.node)
        self._odds = members.chance / (1 - members.chance).clip(1e-4)  # finite for a sure member
        self._spread = np.zeros_like(self._odds)
        numbered = members.numbered(n_nodes)
        self._blocks = [
            _Block(numbered, background.ends, slice(start, start + _BLOCK), members)
            for start in range(0, n_edges, _BLOCK)
        ]
        self._measure_groups()
        for block in self._blocks:
            block.weigh(self._inverse, background.rates, members.ties)
            block.send(members.ties, self._spread, self._odds, 1.0)

    def step(self) -> None:
        """Update every belief and message once, and learn the prior and the background."""
        node, group, _, ties = self.members
        self._measure_groups()
        sums = np.zeros((3, len(node)), dtype=np.float32)
        stray = [block.weigh(self._inverse, self.background.rates, ties) for block in self._blocks]
        for block in self._blocks:
            block.add_moments(sums)
        at_current, first, second = sums
        # The small terms here and below keep divisions and logarithms finite in float32.
        typical = (second / (first + np.float32(1e-20))).clip(1e-6, 1 - 1e-6)
        options = SHARES[:, None] * self._reach
        log_likelihoods = np.log1p(options * (typical / ties) - typical)
        log_likelihoods *= first / typical
        log_likelihoods -= options * self._exposure
        log_likelihoods += at_current + np.log(self._sizes / self._sizes.sum(), dtype=np.float32).take(group)
        self._posterior = posterior = self.prior.update(log_likelihoods, node, self._by_node)
        self._odds, self._spread = np.exp(posterior.log_odds.clip(-_SUREST, _SUREST)), posterior.spread
        self.members = Members(node, group, self._odds / (1 + self._odds), posterior.share * self._reach)
        self._fixed_terms = self.background.evidence()
        self.background.learn(np.concatenate(stray))
        for block in self._blocks:
            block.send(self.members.ties, self._spread, self._odds, _DAMPING)

    def evidence(self) -> tuple[float, Array]:
        """The Bethe estimate of the log-odds of the groups against the configuration model, after a step;
        and that of each group, given the others."""
        members, sizes = self.members, self._sizes
        # Each edge is counted at both its ends, and so is each pair without one.
        edges = sum(block.gains(len(sizes)) for block in self._blocks)
        pairs = members.by_group(members.chance * members.ties * self._exposure) / 2
        naming = np.log1p(sizes) + 2 - np.log(len(sizes))  # a size for each group, in any order
        nodes = members.by_group(np.logaddexp(0, self._posterior.log_odds)) - sizes
        log_rates = sum(np.log(block.totals).sum(dtype=np.float64) for block in self._blocks)
        total = self._posterior.evidence + (pairs - 2 * edges - naming).sum() + log_rates + self._fixed_terms
        return float(total), nodes - edges + pairs - naming

    def _measure_groups(self) -> None:
        members = self.members
        means = members.chance * members.ties
        totals = members.by_group(means) + 1e-6
        others = (totals - members.by_group(means**2) / totals).clip(1)  # no node links to itself
        self._inverse = (1 / others).astype(np.float32)
        rest = totals.astype(np.float32).take(members.group) - means
        self._exposure = (rest * self._inverse.take(members.group)).clip(0.5)
        self._sizes = members.by_group(members.chance) + 1e-9


class _Block:
    """The messages along a run of edges: two rows, one for each end, and a column for each shared group."""

    def __init__(self, numbered: csr_array, ends: Array, edges: slice, members: Members) -> None:
        self.edges = edges
        self.edge, self.pair = shared_groups(numbered, ends[:, edges])
        self.group = members.group.take(self.pair[0])
        self.messages = members.chance.take(self.pair) * members.ties.take(self.pair)
        self._by_edge = summing(self.edge, ends[:, edges].shape[1])

    def weigh(self, inverse: Array, background: Array, ties: Array) -> Array:
        """Work out the rates from the messages, and return the probability that each edge is stray."""
        background = background[self.edges]
        self.pull = self.messages[::-1] * inverse.take(self.group)
        self.rate = self.pull[0] * self.messages[0]
        in_groups = self._by_edge @ self.rate
        self.totals = in_groups + background
        self.rest = (in_groups.take(self.edge) - self.rate) + background.take(self.edge)
        self.pull /= self.rest
        self.lift = ties.take(self.pair) * self.pull
        self.credit = self.lift / (1 + self.lift)
        return background / self.totals

    def add_moments(self, sums: Array) -> None:
        """Add to each membership its edges' log-likelihood, and the first two moments of their credit."""
        for row, values in zip(sums, (np.log1p(self.lift), self.credit, self.credit**2), strict=True):
            np.add.at(row, self.pair.ravel(), values.ravel())

    def send(self, ties: Array, spread: Array, odds: Array, damping: float) -> None:
        """Take each edge's own part out of the beliefs at its ends."""
        ties = ties.take(self.pair) / (1 + self.credit * spread.take(self.pair))
        odds = odds.take(self.pair)
        self.messages += damping * (ties * odds / (odds + 1 + ties * self.pull) - self.messages)

    def gains(self, n_groups: int) -> Array:
        """What each group adds to the log-likelihood of these edges."""
        return np.bincount(self.group, np.log1p(self.rate / self.rest), n_groups)
