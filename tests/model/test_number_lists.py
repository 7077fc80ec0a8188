import contextlib
import json
import random
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

import gdviz
from gdviz import InputError
from gdviz.model.number_lists import read_matrix, read_vector, written

REPORTS = json.loads((Path(__file__).parents[1] / "cases/reports.json").read_text("utf-8"))
MATRIX = [[1, -2], [0.5, 40]]
SPELLINGS = [
    "1 -2\n0.5 40",
    "  1   -2 \r\n\r\n .5  4e1\r\n",
    "1, -2\n0.5, 40",
    "1,-2,\n0.5,40,\n",
    "1 -2; 0.5 40",
    "```csv\n1,-2\n0.5,40\n```",
    "1 -2;\n0.5 40;",
    "1 −2\n1/2 40",
    "1 –2\n½ ４０",
    "1\t-2\n0.5\t40\n",
    "\t1\t-2\t\n\t0,5\t40\t\n\t\t\t",
    "1;-2\n0,5;40",
    '"1","-2"\n"0,5","40"',
    "\ufeff1\u00a0-2\n0.5\u00a040",
    "[1 -2; 0.5 40]",
    "A = [1, -2; 1/2, 40];",
    "[1 -2 % first row\n 0.5 40]",
    "[1 ...\n -2; 0.5 40]",
    "[1 0.5; -2 40]'",
    "A =\n\n    1.0000   -2.0000\n    0.5000   40.0000\n",
    "A =\n\n   1.0e+01 *\n\n    0.1000   -0.2000\n    0.0500    4.0000",
    "[[1, -2], [0.5, 40]]",
    "[[1, -2],  # first row\n [0.5, 40],\n]",
    "[1 -2]\n[0.5 40]",
    "((1, -2), (0.5, 40))",
    "{{1, -2}, {1/2, 40}}",
    "[[ 1.  -2. ]\n [ 0.5 40. ]]",
    "array([[ 1. , -2. ],\n       [ 0.5, 40. ]], dtype=float32)",
    "A = np.array([[1, 0.5], [-2, 40]]).T",
    "torch.tensor([[1., -2.], [.5, 40.]], dtype=torch.float64)",
    "Matrix([[1, -2], [1/2, 40]])",
    r"\begin{bmatrix} 1 & -2 \\ 0.5 & 40 \end{bmatrix}",
    "$$A = \\begin{pmatrix}\n1 & - 2 \\\\[2pt]\n\\frac{1}{2} & 40 \\\\\n\\end{pmatrix}$$",
    r"\[\left[\begin{array}{rr} 1 & -2 \\ \tfrac12 & 40 \end{array}\right]\]",
    r"\begin{bmatrix} 1 & 0.5 \\ -2 & 40 \end{bmatrix}^\top",
    r"1 & -2 \\ 0.5 & 40",
    "[10^0 -sqrt(4); 2^-1 4*10]",
    "[cos(0), 1 - 3; (1 + 1) / 4, 2 * (19 + 1)]",
    "[(-1)^2 (-2); 1/(1+1) max(4, 40)]",
    "10⁰ -√4\nsin(pi/6) 4×10¹",
    "exp(0)\t-2\n2^(-1)\t5 * 8",
    "1, 1 - 3\n2^-1, 40",
    "np.array([[np.cos(0), -np.sqrt(4)], [2**-1, 4 * 10**1]])",
    "((1, -sqrt(4)), (1/2, 40))",
    r"\begin{bmatrix} \cos 0 & -\sqrt{4} \\ \frac{\sqrt{4}}{4} & 4 \times 10^{1} \end{bmatrix}",
    r"\begin{bmatrix} 1 & 1 - 3 \\ \left(\frac{1}{4}\right)^{1/2} & 40 \end{bmatrix}",
    r"\frac{1}{2} \begin{pmatrix} 2 & -4 \\ 1 & 80 \end{pmatrix}",
    r"\begin{bmatrix} 1 & 0.5 \\ -2 & 40 \end{bmatrix}^{T}",
    "1/sqrt(4) * [2 -4; 1 80]",
    "np.array([[2, -4], [1, 80]]) / 2",
    "     [,1] [,2]\n[1,]  1.0   -2\n[2,]  0.5   40",
    "       u  v\n[1,] 1.0 -2\n[2,] 0.5 40",
    "     [,1]\n[1,]  1.0\n[2,]  0.5\n     [,2]\n[1,]   -2\n[2,]   40\n",
    "A <- matrix(c(1, 0.5, -2, 40), nrow = 2)",
    "matrix(c(1, -2, 1/2, 40), 2, 2, byrow = TRUE)",
    "rbind(c(1, -2), c(0.5, 40))",
    "cbind(c(1, 0.5), c(-2, 40))",
    "A =\n\n  Column 1\n\n  1.0\n  0.5\n\n  Column 2\n\n  -2\n  40\n",
    "2×2 Matrix{Float64}:\n 1.0  -2.0\n 0.5  40.0",
]


@pytest.mark.parametrize("text", SPELLINGS)
def test_a_matrix_reads_the_same_however_it_is_written(text):
    assert read_matrix(text) == pytest.approx(np.array(MATRIX), rel=1e-15)


@pytest.mark.parametrize("shape", [(1, 40), (40, 1), (6, 30)])
@pytest.mark.parametrize("show", [str, repr, written, lambda array: str(array.tolist())])
def test_numpy_output_is_read_with_its_wrapped_lines(shape, show):
    matrix = np.random.default_rng(1).integers(-999, 999, shape) / 8
    assert np.array_equal(read_matrix(show(matrix)), matrix)
    assert np.array_equal(read_vector(show(matrix.ravel())), matrix.ravel())


@pytest.mark.parametrize(
    "text",
    [
        "1 2 3",
        "1\n2\n3",
        "1,2,3",
        "[1; 2; 3]",
        "(1, 2, 3)",
        "[1 2 3]'",
        "c(1, 2, 3)",
        "[1] 1 2\n[3] 3",
        "1; 2,0; 3",
        "{{1}, {2}, {3}}",
    ],
)
def test_a_vector_is_a_row_or_a_column(text):
    assert read_vector(text).tolist() == [1, 2, 3]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 2\n3", "row 1 has 2, but row 2 has 1"),
        ("[[1, 2], [3, 4, 5]]", "row 1 has 2, but row 2 has 3"),
        ("1\t\t3\n4\t5\t6", "row 1, column 2: The entry is missing"),
        ("\t2\n3\t", "row 1, column 1: The entry is missing"),
        ("1,,3", "The entry is missing"),
        ("1 x\n3 4", "row 1, column 2: “x” is not a number"),
        ("1 nan", "“nan” is not a number"),
        ("1 1e999", "“1e999” is not a number"),
        ("1 1/0", "“1/0” is not a number"),
        ("sqrt(-1) 1", r"“sqrt\(-1\)” is not a number"),
        ("ln(0) 1", "is not a number"),
        ("9^9^9 1", "is not a number"),
        ("2024-01-05\t1", "“2024-01-05” is not a number"),
        ("(5)\t1", r"“\(5\)” is not a number"),
        ("diag([1 2; 3 4])", "one row or one column"),
        ("eye(2.5)", "whole numbers"),
        ("eye(10^9)", "too large"),
        ("matrix(c(1, 2, 3), nrow = 2)", "do not fill"),
        ("50% 1", "“50%” is not a number"),
        ("1\t#N/A\n2\t#N/A", "“#N/A” is not a number"),
        ("1 - 2\n3 - 4", "“-” is not a number"),
        ("1,000\t2", "could be 1000 or 1.000"),
        ("1,5;2\n1.200;3", "could be 1200 or 1.200"),
        ("1 200\t3\n4 500\t6", "“1 200” is not a number"),
        ("1.0e+308 *\n 20 1", "too large to compute"),
        ("1,5 2,5", "part entries or mark decimals"),
        ("[[1, 2], [3, 4]", "brackets"),
        ("[[[1]], [[2]]]", "brackets"),
        ("2 + [1 2]", "outside the rows"),
        (str(np.ones((100, 40))), "left out"),
        ("", "no numbers"),
        ("[]", "no numbers"),
        ("1\n" * 201, "too large"),
        ("1 " * 51, "too large"),
        ("1" * 600_000, "too large"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        read_matrix(text)


@pytest.mark.parametrize(
    ("text", "diagonal"),
    [
        ("diag(3, 1)", [3, 1]),
        ("diag([10^3 sqrt(9) 1])", [1000, 3, 1]),
        ("A = np.diag(np.array([3., 1.]))", [3, 1]),
        ("diag(c(3, 1))", [3, 1]),
        (r"\operatorname{diag}(3, 1)", [3, 1]),
        ("2 * np.eye(2)", [2, 2]),
        ("diag(3)", [1, 1, 1]),
        ("10² 0\n0 1½", [100, 1.5]),
    ],
)
def test_a_diagonal_matrix(text, diagonal):
    assert np.array_equal(read_matrix(text), np.diag(diagonal))


@pytest.mark.parametrize("case", [case for case in REPORTS if "matrix" in case], ids=str)
def test_the_reported_matrices(case):
    values = gdviz.conditioning(matrix=case["matrix"]).singular_values
    assert values == pytest.approx(case["singular_values"])


def test_thousands_marks_are_read_where_they_are_beyond_doubt():
    assert read_vector("1,200.5\t-1.200.000,125").tolist() == [1200.5, -1200000.125]


def test_three_decimals_are_no_thousands_beside_other_points():
    assert read_vector("1,200.5\t1.125").tolist() == [1200.5, 1.125]


def test_a_matrix_is_no_vector():
    with pytest.raises(InputError, match="one row or one column"):
        read_vector("[1 2; 3 4]")


@given(
    arrays(
        float,
        array_shapes(min_dims=2, max_dims=2),
        elements=st.floats(allow_nan=False, allow_infinity=False),
    )
)
def test_written_numbers_come_back_exactly(matrix):
    assert np.array_equal(read_matrix(written(matrix)), matrix)


def test_mangled_text_is_read_or_refused():
    chance = random.Random(0)
    pieces = [*"[](){};,&\\\t\n\r\0 .-/e'\"%#²½9", "...", "\\frac", "\ud800", "e308", "1.0e+308 *"]
    for _ in range(3000):
        text = list(chance.choice(SPELLINGS))
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(text) + 1)
            text[at : at + chance.randint(0, 2)] = chance.choice(pieces)
        with contextlib.suppress(InputError):
            matrix = read_matrix("".join(text))
            assert matrix.ndim == 2
            assert matrix.size
            assert np.isfinite(matrix).all()


def test_excels_array_constant_is_a_matrix():
    assert read_matrix("={2,1;1,3}").tolist() == [[2, 1], [1, 3]]
