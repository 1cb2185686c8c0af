"""Chooses the marks that best fit the network, the cells' looks and the rules together.

A unit is a set of cells that get one mark: glyphs of one look, or blanks of one look in one
connected region. The cost of a board adds the network's cost for each unit, a cost for each pair
of look-alike units with different marks, and the costs in `logic`. A local search lowers it.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sapper.minesweeper.screenshot import logic, looks
from sapper.minesweeper.screenshot.logic import COVERED, FLAG, Floats, Marks, Mask
from sapper.minesweeper.screenshot.looks import Indices, Looks
from sapper.minesweeper.screenshot.possible import unmet_numbers

_LEAST_CHANCE = 2e-4
_LIKENESS = 4.0
_CONTRADICTION = 7.0
_HALF_ENDED = 4.0
_KIND = 4.0
_KINDS = np.array(["blank", *["number"] * 8, "blank", "flag", "mine"])
_SAME_KIND = np.equal.outer(_KINDS, _KINDS).astype(np.float32)
_RARITY = np.array([0, 0, 0, 0, 0.2, 0.6, 1.2, 2, 2.5, 0, 0, 0], np.float32)
"""The cost of each mark before anything is seen. The network knows no such odds."""
_CHOICES = 4
"""How many of its likeliest marks are tried on a set of units."""
_SHORTLIST = 48
"""How many of the best changes are also checked by deduction, which is slower."""
_MAX_ROUNDS = 12
_MAX_WORK = 20_000_000
"""Squares scored in one search, which bounds its time on a huge or senseless board."""


@dataclass(frozen=True, slots=True)
class Settled:
    marks: Marks
    margins: Floats
    """For each square, how much more the best board found with another mark there would cost."""
    broken: Mask
    """The squares at which the marks still break the rules."""


def settle(seen: Looks, chances: Floats, blank: Mask) -> Settled:
    """`chances` has a row for each cell and a column for each mark. `blank` is 2-D."""
    search = _Search(seen, chances, blank)
    chosen, margins = search.run()
    marks = chosen[search.units]
    broken = logic.contradictions(marks)
    return Settled(marks, margins[search.units], broken if broken.any() else unmet_numbers(marks))


class _Search:
    def __init__(self, seen: Looks, chances: Floats, blank: Mask) -> None:
        flat = blank.ravel()
        look = np.zeros(blank.size, np.intp)
        for sort in (flat, ~flat):
            if sort.any():
                look[sort] = looks.group(seen.features[sort])
        # Glyphs that the network tells apart stay apart, and are joined only by their likeness.
        region = looks.regions(blank).ravel()
        keys = np.where(flat, region, -1 - chances.argmax(1)) * blank.size + look
        _, first, units, sizes = np.unique(keys, True, True, True)
        self.units = units.reshape(blank.shape)
        self.blank = flat[first]
        self.costs = _means(_cell_costs(seen, chances, flat), units, sizes)
        if not ((chances.argmax(1) < COVERED) & ~flat).any():
            # An opening is always bounded by numbers.
            self.costs[:, 0] += logic.IMPOSSIBLE
        self.sets = [np.flatnonzero(region[first] == each) for each in set(region[flat].tolist())]
        self.edges: list[tuple[int, int, float]] = []
        features = _means(seen.features, units, sizes)
        for sort in (self.blank, ~self.blank):
            if sort.any():
                self._link(np.flatnonzero(sort), features, sizes)
        self._favour_openings(region[first], sizes)
        # Logic gains a little at every square if covered ones become mines, or numbers vanish.
        # A change of kind is therefore paid for at every square too.
        kinds = np.minimum(-np.log(chances @ _SAME_KIND + _LEAST_CHANCE), _KIND)
        self.costs += _means(kinds, units, sizes) * (sizes - ~self.blank)[:, None]
        self.ends = np.array([edge[:2] for edge in self.edges], np.intp).reshape(-1, 2).T
        self.weights = np.array([edge[2] for edge in self.edges], np.float32)

    def _link(self, members: Indices, features: Floats, sizes: Indices) -> None:
        """Joins look-alike units by edges, and adds each cluster of them as a set to change."""
        centred = features[members] - features[members].mean(0)
        apart = looks.distances(centred, centred)
        # The network makes the same mistake on cells that look alike, so they share one vote.
        alike = np.maximum(1 - apart, 0) @ sizes[members]
        self.costs[members] *= (sizes[members] / alike * (1 + np.log(alike) / 2))[:, None]
        clusters = {index: [index] for index in range(len(members))}
        self.sets += list(members[:, None])
        for length, one, other in looks.spanning_tree(apart):
            if length < 0.9:
                weight = -_LIKENESS * float(np.log(length + 0.1))
                self.edges.append((members[one], members[other], weight))
            if length < 1.5:
                joined = clusters[one] + clusters[other]
                clusters.update(dict.fromkeys(joined, joined))
                self.sets.append(members[joined])

    def _favour_openings(self, region: Indices, sizes: Indices) -> None:
        """Covered squares seldom form a region that could be an opening, so that is evidence."""
        marks = np.where(self.blank, COVERED, self.costs.argmin(1)).astype(np.int8)
        before = logic.local_costs(marks[self.units]) > logic.IMPOSSIBLE / 2
        beside_mine = logic.touching(marks[self.units] >= FLAG)
        openings: dict[int, list[int]] = {}
        for each in set(region[self.blank].tolist()) - set(
            region[self.units[beside_mine]].tolist()
        ):
            inside = region == each
            after = logic.local_costs(np.where(inside, np.int8(0), marks)[self.units])
            if not (after[~before] > logic.IMPOSSIBLE / 2).any() and (marks < COVERED).any():
                size = sizes[inside].sum()
                self.costs[inside, COVERED] += min(np.log(size), 3) * sizes[inside] / size
                members = np.flatnonzero(inside).tolist()
                openings.update(dict.fromkeys(members, members))
        # Openings that look alike hold each other in place, so they must be able to change as one.
        for one, other, _ in self.edges:
            if one in openings and other in openings and openings[one] is not openings[other]:
                joined = openings[one] + openings[other]
                openings.update(dict.fromkeys(joined, joined))
                self.sets.append(np.array(joined))
        if openings:
            self.sets.append(np.array(list(openings)))

    def run(self) -> tuple[Marks, Floats]:
        """Each unit's mark and margin."""
        where, marks = self._changes()
        # All covered breaks no rule, so from there only what the evidence supports is opened.
        # One number taken for a blank keeps a whole opening shut, which the second start undoes.
        likeliest = self.costs.argmin(1).astype(np.int8)
        starts = [np.where(self.blank, np.int8(COVERED), likeliest), likeliest]
        ends = [
            self._descend(start, where, marks) for start in starts[: 1 + (self.units.size < 2000)]
        ]
        cost, chosen, margins = min(ends, key=lambda end: end[0])
        for other_cost, other, _ in ends:
            margins[other != chosen] = np.minimum(margins, other_cost - cost)[other != chosen]
        return chosen, margins

    def _descend(self, chosen: Marks, where: Mask, marks: Marks) -> tuple[float, Marks, Floats]:
        rounds = min(_MAX_ROUNDS, max(2, _MAX_WORK // (len(marks) * self.units.size)))
        for remaining in reversed(range(rounds + 1)):
            trials = np.where(where, marks[:, None], chosen)
            changed = trials != chosen
            useful = np.flatnonzero(changed.any(1))
            costs = self._quick_costs(trials[useful])
            order = np.argsort(costs, kind="stable")
            useful, costs = useful[order], costs[order]
            deduced = self._deduction_costs(chosen[None])[0]
            current = self._quick_costs(chosen[None])[0] + deduced
            costs[:_SHORTLIST] += self._deduction_costs(trials[useful[:_SHORTLIST]])
            costs[_SHORTLIST:] += deduced
            better = [useful[at] for at in np.argsort(costs)[:_SHORTLIST] if costs[at] < current]
            before = chosen
            for change in better if remaining else ():
                trial = np.where(where[change], marks[change], chosen)[None]
                cost = self._quick_costs(trial)[0] + self._deduction_costs(trial)[0]
                if cost < current - 1e-3:
                    chosen, current = trial[0], cost
            if chosen is before:
                break
        margins = np.where(changed[useful], (costs - current)[:, None], np.inf).min(0)
        return current, chosen, margins.astype(np.float32)

    def _changes(self) -> tuple[Mask, Marks]:
        """Each change to try, as the units that it covers and the mark that it gives them."""
        sets = sorted({tuple(sorted(each.tolist())) for each in self.sets})
        # A huge board has too many to try. Small sets of blanks are nearly all in a larger one.
        sets.sort(key=lambda each: (bool(self.blank[each[0]]), -len(each)))
        changes: list[tuple[tuple[int, ...], int]] = []
        for each in sets:
            likeliest = np.argsort(self.costs[list(each)].sum(0)).tolist()
            if self.blank[each[0]]:
                choices = {0, COVERED, *likeliest[:3], *((1, 2, 3) if len(each) > 1 else ())}
            else:
                choices = set(likeliest if len(sets) < 200 else likeliest[:_CHOICES])
            changes += [(each, mark) for mark in sorted(choices)]
        changes = changes[: _MAX_WORK // (4 * self.units.size)]
        where = np.zeros((len(changes), len(self.costs)), np.bool_)
        for row, (each, _) in zip(where, changes, strict=True):
            row[list(each)] = True
        return where, np.array([mark for _, mark in changes], np.int8)

    def _quick_costs(self, trials: Marks) -> NDArray[np.float64]:
        total: NDArray[np.float64] = self.costs[np.arange(len(self.costs)), trials].sum(1, float)
        total += (trials[:, self.ends[0]] != trials[:, self.ends[1]]) @ self.weights
        boards = trials.take(self.units, 1)
        total += logic.local_costs(boards).sum((1, 2)) + _HALF_ENDED * logic.hides_mines(boards)
        return total

    def _deduction_costs(self, trials: Marks) -> NDArray[np.float64]:
        # One wrong mark often breaks several squares, so the cost grows slowly with their count.
        broken = logic.contradictions(trials.take(self.units, 1)).sum((1, 2))
        costs: NDArray[np.float64] = _CONTRADICTION * np.sqrt(broken)
        return costs


def _cell_costs(seen: Looks, chances: Floats, blank: Mask) -> Floats:
    """The cost of each mark on each cell, from the cell's own look."""
    likeliest = chances.argmax(1)
    numbers = seen.frames[~blank & (likeliest < COVERED)]
    flags = seen.frames[~blank & (likeliest == FLAG)]
    # One program's opened square is another's covered one, so the network's opinion counts little.
    opened = np.clip(np.log((chances[:, 0] + 1e-6) / (chances[:, COVERED] + 1e-6)) / 3, -1, 1)
    opened += looks.resemblance(seen.frames, numbers) - looks.resemblance(seen.frames, flags) / 2
    either = chances[:, 0] + chances[:, COVERED]
    shared = chances.copy()
    shared[blank, 0] = (either / (1 + np.exp(-opened)))[blank]
    shared[blank, COVERED] = (either / (1 + np.exp(opened)))[blank]
    costs: Floats = _RARITY - np.log(shared + _LEAST_CHANCE)
    return costs


def _means(values: Floats, units: Indices, sizes: Indices) -> Floats:
    sums = np.add.reduceat(values[np.argsort(units, kind="stable")], np.cumsum(sizes) - sizes)
    means: Floats = (sums / sizes[:, None]).astype(np.float32)
    return means
