"""The learned score, of which a move changes only a little.

Tables of weights judge each tile and its neighbours. One hidden layer sees the whole board: as in
the networks of chess engines, a node keeps the layer's sums, and a move replaces one row in them.
"""

from fifteen_solvers.beam.kernels import learned_layout as layout
from fifteen_solvers.beam.kernels.network import output
from fifteen_solvers.runtime.intrinsics import i16, i32, i64, inline, u8, widen


@inline
def way_home(stride: int, tile: int, cell: int) -> tuple[int, int]:
    """Rows down and columns right. Cell 0 is a wall before the first row."""
    row, column = divmod(cell - 1, stride)
    home_row, home_column = divmod(tile - 1, stride)
    return home_row - row, home_column - column


@inline
def tile_class(down: int, right: int) -> int:
    rows, columns = min(abs(down), layout.REACH), min(abs(right), layout.REACH)
    if rows and columns:
        return 9 + 2 * (down > 0) + (right > 0) | layout.REACH * (rows - 1) + columns - 1 << 4
    steps = rows + columns
    if steps:
        direction = 2 * (rows > 0) + (down + right > 0)
        return 1 + direction if steps == 1 else 5 + direction | steps - 2 << 4
    return 0


@inline
def tile_features(stride: int, blank_home: int, tile: int, cell: int) -> tuple[int, int]:
    """The two weights that depend on one tile alone. The blank has no distance."""
    down, right = way_home(stride, tile, cell)
    longer, shorter = max(abs(down), abs(right)), min(abs(down), abs(right))
    rows, columns = way_home(stride, tile, blank_home)
    zone = abs(rows) + abs(columns)
    return (
        layout.DISTANCE + (layout.MAX_SIDE * longer + shorter if zone else 0),
        layout.ZONE
        + layout.ZONE_DISTANCES * zone
        + min(longer + shorter, layout.ZONE_DISTANCES - 1),
    )


@inline
def window(top: int, bottom: int) -> int:
    """The kinds of two rows' tiles, a column to a byte. Two columns give a window's weight."""
    return top & 0x0F0F0F | (bottom & 0x0F0F0F) << 4


@inline
def pair(first: int, second: int) -> int:
    return first | second << 8


@inline
def last_move(direction: int, above: int, left: int, right: int, below: int) -> int:
    """The weight for the classes round the blank, after it went in this direction."""
    kinds = above & 15 | (left & 15) << 4 | (right & 15) << 8 | (below & 15) << 12
    return layout.LAST_MOVE + (direction << 16 | kinds)


@inline
def tile_row(home_region: int, cell_region: int) -> int:
    """The first weight of what a tile adds to the hidden layer's sums."""
    return layout.TILE_ROWS + (home_region * layout.REGION_COUNT + cell_region) * layout.UNITS


def tabulate(context: int) -> int:
    """Fill in the cost and the class of each tile in each cell."""
    fields = i64(context)
    stride, span, weights = fields[layout.STRIDE], fields[layout.SPAN], i16(fields[layout.WEIGHTS])
    blank_home = fields[layout.BLANK_HOME]
    for tile in range(stride + 1, span - stride - 1):
        for cell in range(stride + 1, span - stride - 1):
            if tile % stride and cell % stride:
                distance, zone = tile_features(stride, blank_home, tile, cell)
                i16(fields[layout.COSTS])[tile * span + cell] = weights[distance] + weights[zone]
                rows, columns = way_home(stride, tile, cell)
                u8(fields[layout.CLASSES])[tile * span + cell] = (
                    layout.BLANK_CLASS if tile == blank_home else tile_class(rows, columns)
                )
    return 0


Tables = tuple[int, int, int, int, int, int, int]
"""The stride, the span, the blank's home, and where the weights, costs, classes and regions are."""
Around = tuple[int, int, int, int]
"""A cell's upper and lower windows, its row and its column. Each has three bytes, of which the
first two give one weight, and the last two another."""


@inline
def tables_of(context: int) -> Tables:
    """The compiler reads a field again after every write to memory, so a loop reads them first."""
    fields = i64(context)
    return (
        fields[layout.STRIDE],
        fields[layout.SPAN],
        fields[layout.BLANK_HOME],
        fields[layout.WEIGHTS],
        fields[layout.COSTS],
        fields[layout.CLASSES],
        fields[layout.REGIONS],
    )


@inline
def blank_of(node: int) -> int:
    return widen(i16(node + layout.BLANK)[0])


@inline
def tiles_of(context: int, node: int) -> int:
    return widen(node + layout.CLASS_VIEWS + 2 * i64(context)[layout.SPAN])


@inline
def _rows(middle: int, stride: int) -> tuple[int, int, int]:
    """The classes of 3x3 tiles, a byte each, with the left one lowest."""
    above, below = i32(middle - stride - 1)[0], i32(middle + stride - 1)[0]
    return widen(above), widen(i32(middle - 1)[0]), widen(below)


@inline
def _around(above: int, beside: int, below: int) -> Around:
    column = above >> 8 & 0xFF | beside & 0xFF00 | (below & 0xFF00) << 8
    return window(above, beside), window(beside, below), beside & 0xFFFFFF, column


@inline
def around_cell(node: int, cell: int, stride: int) -> Around:
    above, beside, below = _rows(node + layout.CLASS_VIEWS + cell, stride)
    return _around(above, beside, below)


@inline
def _both(table: int, three_bytes: int) -> int:
    return widen(i16(table)[three_bytes & 0xFFFF] + i16(table)[three_bytes >> 8])


@inline
def _weights(view: int, around: Around, change: int) -> int:
    """The sum for a cell's windows and pairs, once these bits of its class are flipped."""
    upper, lower, row, column = around
    kind, windows = change & 15, view + 2 * layout.WINDOW
    total = _both(windows, upper ^ kind << 12) + _both(windows, lower ^ kind << 8)
    total += _both(view + 2 * layout.ACROSS, row ^ change << 8)
    return total + _both(view + 2 * layout.DOWN, column ^ change << 8)


@inline
def row_of(tables: Tables, tile: int, cell: int) -> int:
    _, _, _, weights, _, _, regions = tables
    return weights + 2 * tile_row(widen(u8(regions)[tile]), widen(u8(regions)[cell]))


@inline
def score_of_move(
    tables: Tables, node: int, around: Around, tile: int, blank: int, origin: int, direction: int
) -> tuple[int, int]:
    """What the blank's going this way, to the tile at `origin`, adds to the base, and the rest.

    The rest is whatever the next move changes anyway: the hidden layer, and all about the blank.
    """
    stride, span, blank_home, weights, costs, classes, regions = tables
    by_cell = node + layout.CLASS_VIEWS
    before, after = widen(u8(by_cell)[origin]), widen(u8(classes)[tile * span + blank])
    base = widen(i16(costs)[tile * span + blank] - i16(costs)[tile * span + origin])
    view, change = weights + 2 * layout.BY_CELL, after ^ layout.BLANK_CLASS
    # The tile is put down in the blank's cell, and then lifted from its own.
    base += _weights(view, around, change)
    above, beside, below = _rows(by_cell + origin, stride)
    above ^= change * (direction == 3) << 8
    beside ^= change * (direction == 2) | change * (direction == 1) << 16
    below ^= change * (direction == 0) << 8
    around = _around(above, beside, below)
    base -= _weights(view, around, 0)
    rest = _weights(view, around, before ^ layout.BLANK_CLASS)
    rest += i16(weights)[last_move(direction, above >> 8, beside, beside >> 16, below >> 8)]
    rest += i16(costs)[blank_home * span + origin]
    view, around = weights + 2 * layout.BY_HOME, around_cell(node + span, tile, stride)
    base += _weights(view, around, before ^ after) - _weights(view, around, 0)
    old, new = row_of(tables, tile, origin), row_of(tables, tile, blank)
    row = weights + widen(u8(regions)[origin]) * layout.ROW_SIZE
    biases, outputs = row + 2 * layout.BIASES, row + 2 * layout.OUTPUTS
    return base, rest + output(node + layout.SUMS, old, new, biases, outputs)
