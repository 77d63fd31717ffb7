"""The walks. Each is a policy that says which nodes of the frontier come next.

The engine expands the open ones. If the first is final, the search ends with it.
"""

import heapq
import math
from collections import Counter
from collections.abc import Callable, Iterable

from graphs.data import as_text
from graphs.search.settings import SearchSettings, WalkName
from graphs.search.tree import Node, Tree

type Walk = Callable[[Tree, SearchSettings], list[Node]]


def top(count: int, nodes: Iterable[Node]) -> list[Node]:
    return heapq.nlargest(count, nodes, key=lambda node: node.rank)


def best_first(tree: Tree, settings: SearchSettings) -> list[Node]:
    """The most promising nodes anywhere, so it backs out of a branch as soon as another looks better."""
    return top(settings.parallel, tree.frontier.values())


def beam(tree: Tree, settings: SearchSettings) -> list[Node]:
    """The best of each level. The rest are dropped for good."""
    ranked = top(len(tree.frontier), tree.frontier.values())
    for node in ranked[settings.width :]:
        tree.mark(node, "pruned", "it fell outside the beam")
    return ranked[: settings.width]


def dfs(tree: Tree, settings: SearchSettings) -> list[Node]:
    """The best of the deepest nodes. After `width` children of one node, it goes back up."""
    while tree.frontier:
        node = max(tree.frontier.values(), key=lambda node: (node.depth, node.rank))
        siblings = [] if node.parent is None else tree.children[node.parent]
        if node.final or node.expansions or sum(sibling.expansions > 0 for sibling in siblings) < settings.width:
            return [node]
        tree.mark(node, "pruned", "its parent's children were tried up to the cap")
    return []


def mcts(tree: Tree, settings: SearchSettings) -> list[Node]:
    """Descends by upper confidence bound. As in LATS, a grade stands in for a rollout."""
    live: set[int] = set()
    for node_id in tree.frontier:
        ancestor: int | None = node_id
        while ancestor is not None and ancestor not in live:
            live.add(ancestor)
            ancestor = tree.nodes[ancestor].parent
    if not live:
        return []

    def bound(child: Node) -> float:
        samples = child.visits + 1
        uncertainty = math.sqrt(math.log(node.visits + 1) / samples)
        return (child.priority + child.reward) / samples + settings.exploration * uncertainty

    node = tree.root
    while node.id not in tree.frontier:
        node = max((child for child in tree.children[node.id] if child.id in live), key=bound)
    return [node]


def forest(tree: Tree, settings: SearchSettings) -> list[Node]:
    """Best-first in each of several trees that share nothing. When all have answered, they vote."""
    if not tree.children[tree.root.id]:
        tree.mark(tree.root, "expanded")
        return [tree.add_trunk() for _ in range(settings.trees)]
    leaders = _leaders(tree, tree.frontier.values())
    return [node for node in leaders if not node.final] or _elect(leaders)


def best_answer(tree: Tree) -> list[Node]:
    """The answer to settle for when a walk is cut short: each tree's best has a vote."""
    return _elect(_leaders(tree, (node for node in tree.frontier.values() if node.final)))


def _leaders(tree: Tree, nodes: Iterable[Node]) -> list[Node]:
    """The best node of each trunk."""
    return list({tree.trunks[node.id]: node for node in sorted(nodes, key=lambda node: node.rank)}.values())


def _elect(answers: list[Node]) -> list[Node]:
    def ballot(node: Node) -> str:
        return " ".join(as_text(node.text if node.answer is None else node.answer).casefold().split()).rstrip(".")

    votes = Counter(map(ballot, answers))
    return heapq.nlargest(1, answers, key=lambda node: (votes[ballot(node)], node.rank))


WALKS: dict[WalkName, Walk] = {"best_first": best_first, "beam": beam, "dfs": dfs, "mcts": mcts, "forest": forest}
