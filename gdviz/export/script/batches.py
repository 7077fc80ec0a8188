"""Samplers and gradient noise in plain Python, so that a script draws just what gdviz drew."""

from gdviz.export.script.source import block
from gdviz.model.fitting.sampling.drawing import FEW
from gdviz.model.fitting.sampling.samplers import Batching
from gdviz.model.objectives.noise import Noisy

_BITS = '''def bits(key, counter):
    """A random 64-bit number that depends on these two alone (SplitMix64)."""
    z = (key + (counter + 1) * 0x9E3779B97F4A7C15) % 2**64
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
    return z ^ z >> 31


def fraction(key, counter):
    return (bits(key, counter) >> 11) / 2**53'''

_SHUFFLED_FEW = '''def shuffled(key, places):
    """The rows at these places in a random order of all n."""
    order = list(range(n))
    for place in range(n):
        other = int(fraction(key, place) * (place + 1))
        order[place], order[other] = order[other], place
    return [order[place] for place in places]'''

_SHUFFLED_MANY = '''def shuffled(key, places):
    """The rows at these places in a random order of all n, by a Feistel network."""
    side, salts, rows = int((n - 1) ** 0.5) + 1, [bits(key, turn) for turn in range(8)], []
    for row in places:
        while True:
            left, right = divmod(row, side)
            for salt in salts:
                z = (salt + right) * 0x9E3779B97F4A7C15 % 2**64
                z = (z ^ z >> 32) * 0xBF58476D1CE4E5B9 % 2**64
                left, right = right, (left + ((z >> 33) * side >> 31)) % side
            row = left * side + right
            if row < n:
                break
        rows.append(row)
    return rows'''

_EPOCHS = """epoch, part = divmod(step, -(-n // k))
return shuffled(bits(stream, epoch), range(part * k, min(part * k + k, n)))"""

_REPLACEMENT = "return [int(fraction(bits(stream, step), place) * n) for place in range(k)]"

_SUBSET = """key, rows = bits(stream, step), []
for place, newest in enumerate(range(n - k, n)):  # Floyd's algorithm
    row = int(fraction(key, place) * (newest + 1))
    rows.append(newest if row in rows else row)
return rows"""

_COIN_FLIPS = """key, rows, row = bits(stream, step), [], -1
while True:  # The gaps between rows that are each taken with probability k/n are geometric.
    row += 1 + int(np.log(1 - fraction(key, len(rows))) * (1 / np.log1p(-k / n)))
    if row >= n:
        return rows
    rows.append(row)"""

_NOISE = '''def noise(step):
    """An independent normal number for each partial, by Box and Muller's transform."""
    key, normals = bits(bits(bits({seed}, 0), 0), step), []
    for axis in range(0, {count}, 2):
        length = {size!r} * np.sqrt(-2 * np.log(1 - fraction(key, axis)))
        angle = 2 * np.pi * fraction(key, axis + 1)
        normals += [length * np.cos(angle), length * np.sin(angle)]
    return np.array(normals[:{count}])'''


def noise_source(noise: Noisy | None) -> list[str]:
    """The script's `noise(step)`, if the problem has any."""
    if noise is None:
        return []
    return [_BITS, _NOISE.format(seed=noise.seed, size=noise.size, count=noise.dimension)]


def batch_source(batching: Batching, rows: int) -> list[str]:
    uniform = _SUBSET if batching.size <= FEW else "return shuffled(bits(stream, step), range(k))"
    bodies = {"shuffle": _EPOCHS, "replacement": _REPLACEMENT, "uniform": uniform}
    body = bodies.get(batching.sampler, _COIN_FLIPS)
    shuffled = _SHUFFLED_FEW if rows <= FEW else _SHUFFLED_MANY
    return [
        _BITS,
        f"k, seed = {batching.size}, {batching.seed}\nstream = bits(bits(seed, 0), 0)",
        *([shuffled] if "shuffled" in body else []),
        block("def batch(step):", '"""The rows, counted from 0, that a step reads."""', body),
    ]
