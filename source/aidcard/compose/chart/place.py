"""Gives each box a cell in a grid: the main path in the first column, branches to its right."""

from aidcard.compose.chart.graph import Graph, Link

# A box's row and column.
Cells = dict[int, tuple[int, int]]


def fits_beside(link: Link, widest: float) -> bool:
    """Whether an arrow's label is short enough for it to leave by a box's side."""
    return not link.label or link.label.most <= widest


def place(graph: Graph, order: tuple[int, ...], columns: int, side_label: float) -> Cells:
    rank = {box: n for n, box in enumerate(order)}
    onward = {b: [k for k in graph.exits[b] if rank.get(k.target, -1) > rank[b]] for b in order}
    sources: dict[int, list[Link]] = {box: [] for box in order}
    for links in onward.values():
        for link in links:
            sources[link.target].append(link)
    after = _chains(order, onward)
    before = {second: first for first, second in after.items()}
    cells: Cells = {}
    free = [0] * columns
    # How many chains in each column have boxes still to come.
    busy = [0] * columns

    def row_in(box: int, column: int) -> int:
        links = sources[box]
        row = max((cells[link.source][0] + 1 for link in links), default=0)
        if len(links) == 1 and fits_beside(links[0], side_label):
            parent = links[0].source
            row -= abs(cells[parent][1] - column) == 1 and len(graph.exits[parent]) > 1
        return max(row, free[column])

    for box in order:
        if box in before:
            column = cells[before[box]][1]
            busy[column] -= 1
        else:
            near = max((cells[link.source][1] + 1 for link in sources[box]), default=0)
            column = min(
                range(columns),
                key=lambda c: (busy[c] > 0, row_in(box, c) + abs(c - near), -c if busy[c] else c),
            )
        cells[box] = row_in(box, column), column
        free[column] = cells[box][0] + 1
        busy[column] += box in after
    rows = {row: n for n, row in enumerate(sorted({row for row, _ in cells.values()}))}
    used = {column: n for n, column in enumerate(sorted({c for _, c in cells.values()}))}
    return {box: (rows[row], used[column]) for box, (row, column) in cells.items()}


def _chains(order: tuple[int, ...], onward: dict[int, list[Link]]) -> dict[int, int]:
    """For each box, the one that should stand straight below it: the longest paths, in turn."""
    depth: dict[int, int] = {}
    for box in reversed(order):
        depth[box] = 1 + max((depth[link.target] for link in onward[box]), default=0)
    after: dict[int, int] = {}
    taken: set[int] = set()
    for box in (head for head in order if head not in taken):
        taken.add(box)
        while targets := [link.target for link in onward[box] if link.target not in taken]:
            after[box] = max(targets, key=depth.__getitem__)
            taken.add(box := after[box])
    return after
