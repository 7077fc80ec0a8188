"""Each sampler's formulas as LaTeX: in symbols, then with the numbers in, then worked out."""

from gdviz.model.base.arrays import Floats
from gdviz.model.base.messages import number
from gdviz.model.fitting.sampling.samplers import Batching
from gdviz.model.fitting.sampling.theory import (
    Population,
    chance_of_empty,
    inclusion_probabilities,
    mean_shrinkage,
)

# <N> stands for the symbol N in one reading and for its value in the other, and * for a product.
_UNIFORM = r"\frac{(<N>-<k>)(<N>*<S>-<T>)}{<k>*<N>^2*(<N>-1)}"
_VARIANCES = {
    "uniform": _UNIFORM,
    "shuffle": _UNIFORM,
    "bernoulli": r"\left(\frac{1}{<k>*<N>}-\frac{1}{<N>^2}\right)*<S>",
    "replacement": r"\frac{<N>*<S>-<T>}{<k>*<N>^2}",
    "bernoulli-mean": r"<c>*\frac{<N>*<S>-<T>}{<N>*(<N>-1)}+<q>*(1-<q>)*\frac{<T>}{<N>^2}",
}
_COINS = (r"\frac{<k>}{<N>}", r"\left(\frac{<k>}{<N>}\right)^2")
_SUBSETS = (r"\frac{<k>}{<N>}", r"\frac{<k>*(<k>-1)}{<N>*(<N>-1)}")
_MISS_ONE, _MISS_TWO = (rf"\left(1-\frac{{{rows}}}{{<N>}}\right)^{{<k>}}" for rows in (1, 2))
_INCLUSIONS = {
    "uniform": _SUBSETS,
    "shuffle": _SUBSETS,
    "bernoulli": _COINS,
    "bernoulli-mean": _COINS,
    "replacement": (f"1-{_MISS_ONE}", f"1-2*{_MISS_ONE}+{_MISS_TWO}"),
}
_SYMBOLS = {"mu": r"\mu", "V": r"\mathrm{Var}\,\hat g", "M": r"\|\mathrm{E}\hat g\|^2"}


def formulas(population: Population, batching: Batching) -> list[str]:
    """The mean, variance and second moment; what their letters stand for; and P₁ and P₂."""
    n, k, sampler = population.rows, batching.size, batching.sampler
    moments = population.moments(batching)
    values = {
        "N": str(n),
        "k": str(k),
        "S": _number(population.sum_of_squares),
        "T": _number(population.square_of_sum),
        "q": _number(chance_of_empty(n, k)),
        "c": _number(mean_shrinkage(n, k)),
        "mu": _vector(population.mean),
        "V": _number(moments.variance),
        "M": _number(float(moments.mean @ moments.mean)),
    }

    def worked(name: str, template: str, result: str) -> str:
        symbols, numbers = template.replace("*", r"\,"), template.replace("*", r"\cdot ")
        for letter, value in values.items():
            symbols = symbols.replace(f"<{letter}>", _SYMBOLS.get(letter, letter))
            numbers = numbers.replace(f"<{letter}>", value)
        return " = ".join(dict.fromkeys([name, symbols, numbers, result]))

    definitions = [
        rf"\mu = \frac{{1}}{{N}}\sum_i g_i = {values['mu']}",
        rf"S = \sum_i \|g_i\|^2 = {values['S']}",
        rf"T = \|\sum_i g_i\|^2 = {values['T']}",
    ]
    biased = sampler == "bernoulli-mean"
    if biased:
        definitions += [
            worked("q", r"\left(1-\frac{<k>}{<N>}\right)^{<N>}", values["q"]),
            r"c = \sum_{m=1}^{N} P(|B|=m)\left(\frac{1}{m}-\frac{1}{N}\right) = " + values["c"],
        ]
    divisor = "|B|" if biased or sampler == "shuffle" else "k"
    one, two = inclusion_probabilities(n, batching)
    # With a single row there is no variance and no pair, and the general forms divide 0 by 0.
    variance, pair = (_VARIANCES[sampler], _INCLUSIONS[sampler][1]) if n > 1 else ("0", "0")
    return [
        worked(r"\mathrm{E}\hat g", "(1-<q>)*<mu>" if biased else "<mu>", _vector(moments.mean)),
        worked(_SYMBOLS["V"], variance, values["V"]),
        worked(r"\mathrm{E}\|\hat g\|^2", "<V>+<M>", _number(moments.second_moment)),
        rf"\hat g = \frac{{1}}{{{divisor}}}\sum_{{i \in B}} g_i",
        *definitions,
        worked("P_1", _INCLUSIONS[sampler][0], _number(one)),
        worked("P_2", pair, _number(two)),
    ]


def _number(value: float) -> str:
    mantissa, _, exponent = number(value).partition("e")
    return rf"{mantissa}\times 10^{{{exponent}}}" if exponent else mantissa


def _vector(values: Floats) -> str:
    # In braces, a minus sign is spaced as a sign and not as a subtraction.
    shown = [f"{{{_number(value)}}}" for value in values[:4]] + [r"\ldots"] * (len(values) > 4)
    return "(" + r",\ ".join(shown) + ")"
