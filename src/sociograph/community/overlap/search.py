"""The search for overlapping groups: rounds of proposals, each followed by belief propagation."""

from collections.abc import Callable

import numpy as np

from . import moves
from .background import Background
from .beliefs import Beliefs
from .members import Members
from .prior import Prior

MOST_ROUNDS = 10  # enough unless nearly every node is in four groups or more
_STEPS = 5  # of belief propagation in a round; with fewer, good seeds are judged before they have grown
_FADED = 0.04  # the probability under which a membership is dropped; it can be proposed again
_GROWTH = 1.02  # a round that multiplies the number of groups by less has stalled
_MANY_GROUPS = 100  # among fewer, a round may stall by bad luck, so a second is tried
_RETRY = 0.15  # of the background's rates, for a second try at the end
_MOST_LAST_ROUNDS = 6  # a cap on the time, for evidence that keeps creeping up
_SETTLED = 0.01  # the last rounds end when the evidence grows by less than this share


def search(
    background: Background,
    members: Members,
    generator: "np.random.Generator",
    report: Callable[[int], object],
) -> tuple[Members, float]:
    """Improve some memberships, or none. Return them with their evidence, and ``report`` the rounds done."""
    prior, most, stalls = Prior(background.degree_class), 0, 0
    if vouched := members.n_groups > 0:
        background.make_room()
        members, _ = _settled(background, prior, members)
    for done in range(MOST_ROUNDS):
        report(done)
        n_groups, most = members.n_groups, max(most, members.n_groups)
        new = moves.seeds(background, generator)
        if n_groups:
            members = moves.split(background, members, vouched, generator)
        members = members.joined(new.node, new.group + members.n_groups, new.chance, new.ties)
        if members.n_groups == n_groups:
            break
        background.make_room()
        members, _ = _settled(background, prior, members)
        stalls = 0 if members.n_groups > most * _GROWTH else stalls + 1
        if stalls == (2 if most < _MANY_GROUPS else 1):
            break
    found = _converged(background, prior, members)
    if found[0].n_groups:  # the background may have kept what second memberships explain better
        background.make_room(_RETRY)
        found = max(found, _converged(background, prior, found[0]), key=lambda outcome: outcome[1])
    return found


def _converged(background: Background, prior: Prior, members: Members) -> tuple[Members, float]:
    """Settle until the evidence stops growing."""
    evidence = -np.inf
    for _ in range(_MOST_LAST_ROUNDS):
        before = evidence
        members, evidence = _settled(background, prior, members)
        if evidence - before <= _SETTLED * abs(evidence):
            break
    return members, evidence


def _settled(background: Background, prior: Prior, members: Members) -> tuple[Members, float]:
    """Let the groups gain and lose members, drop those without evidence, and merge those that are one."""
    if not members.n_groups:
        return members, 0.0
    beliefs = Beliefs(background, prior, moves.with_candidates(background, members))
    for _ in range(_STEPS):
        beliefs.step()
    evidence, by_group = beliefs.evidence()
    members = beliefs.members
    background.weigh_edges()
    lasts = (by_group > 0) & (members.by_group(members.chance) > 2)
    members = members.where(lasts.take(members.group) & (members.chance > _FADED))
    return (moves.merged(background, members), evidence) if members.n_groups else (members, 0.0)
