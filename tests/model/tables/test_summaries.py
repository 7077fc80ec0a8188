"""Rows that sum up others are skipped and reported, and rows that only look like it are kept."""

import numpy as np
import pytest

from gdviz.model.base.messages import InputError
from gdviz.model.tables import read_text

# x has sum 15, mean 3.75, median 3.5, sample variance 6.25 and sample deviation 2.5; y = 2x + 10.
NAMED = "name,x,y\nAnn,1,12\nBo,3,16\nCy,4,18\nDi,7,24\n"
BARE = "x,y\n1,12\n3,16\n4,18\n7,24\n"

FOOTERS = [
    "Std Dev,2.5,5",
    "σ,2.165,4.33",
    "Écart type,2.50,5.00",
    "Variance,6.25,25",
    "SEM,1.25,2.5",
    "Insgesamt,15,70",
    "All four,15,70",
    "Σ,15,70",
    "Total sales,15,70",
    "Total sales,,70",
    "Class avg,3.8,17.5",
    "Overall,3.75,17.5",
    "Highest,7,24",
    "Range,6,12",
    "Geomean,3.027,16.97",
    "Harmonic,2.317,16.46",
    "RMS,4.330,18.03",
    "Total,15,70\nAverage,5,20",
    "Deviation,2,4",
    "Responses,4,4",
    "Total,120,900",
    "Min,1,12\nMax,7,24",
    "Mean,3.75,17.5\nSkewness,0.56,0.56",
    "Mean,4,18\nSpread,2.5,5\nSource: our survey",
    "\nTotal,15,70\nCV (%),66.7,28.6\n\n* provisional",
    "count,4,4\nmean,3.75,17.5\nstd,2.5,5\nmin,1,12\n25%,2.5,15\n50%,3.5,17\nmax,7,24",
]


def read(text):
    raw = read_text(text)
    table = raw.select("y", ["x"]).table
    return raw, table["x"].tolist(), table["y"].tolist()


@pytest.mark.parametrize("footer", FOOTERS)
@pytest.mark.parametrize("separator", [",", "\t", "   "], ids=["commas", "tabs", "aligned"])
def test_footers_are_skipped_and_reported(footer, separator):
    raw, x, y = read((NAMED + footer).replace(",", separator))
    assert (x, y) == ([1, 3, 4, 7], [12, 16, 18, 24])
    lines = tuple(at for at, line in enumerate(footer.split("\n"), 6) if line)
    assert raw.skipped == lines
    assert f"{lines[-1]} skipped as totals or notes." in raw.report("y", ["x"])[-1]


@pytest.mark.parametrize(
    "text",
    [
        BARE + "Std Dev,5\nMean,17.5",
        BARE + "15,70,Total",
        BARE.replace(",", " ") + "Total 15 70",
        NAMED.replace(",", " ") + "Std Dev 2.5 5",
        NAMED.replace(",", ";") + "Streuung;2,165;4,33",
        "no,x,y\n1,1,12\n2,3,16\n3,4,18\n4,7,24\nSpread,2.5,5",
        "x,y,\n1,12,\n3,16,\n4,18,\n7,24,\n3.75,17.5,← typical",
        "day,x,y\n2024-01-01,1,12\n2024-01-02,3,16\n2024-01-03,4,18\n2024-01-04,7,24\nYTD,15,70",
        NAMED.replace("Ann", "World,15,70\nAnn"),
        "g,x,y\nE,1,12\nE,3,16\nE Total,4,28\nW,4,18\nW Total,4,18\nN,7,24\nN Sum,7,24\nΣ,15,70",
        "g,k,x,y\nE,a,1,12\nE,b,3,16\nE,Total,4,28\nW,a,4,18\nW,b,7,24\nW,Total,11,42",
        "g,x,y\n서울 합계,4,28\n가,1,12\n나,3,16\n부산 합계,11,42\n다,4,18\n라,7,24",
        "g,x,y\nE,1,12\nE,3,16\nE Average,2,14\nW,4,18\nW,7,24\nW Average,5.5,21",
        "year,x,y\n2020,1,12\n2020,3,16\n2020 Total,4,28\n2021,4,18\n2021,7,24\n2021 Total,11,42",
        "g,year,x,y\na,2020,1,12\nb,2020,3,16\nSum,2020,4,28\na,2021,4,18\nb,2021,7,24",
        "g,x,y\na,1,12\na Sum,1,12\nb,3,16\nb Sum,3,16\nI Sum,4,28\nc,4,18\nc Sum,4,18\n"
        "d,7,24\nd Sum,7,24\nII Sum,11,42\nGrand Total,15,70",
        "g,x,y\n동,1,12\n동,3,16\n동 요약,4,28\n서,4,18\n서,7,24\n서 요약,11,42\n총합계,15,70",
        "g,x,y\nN,1,12\nE,3,16\nE,4,18\nE Total,7,34\nW,7,24",
        "g,year,x,y\na,2020,1,12\nb,2020,3,16\nc,2020,4,18\nd,2020,7,24\nAll,2020,15,70",
        "name,x,y\nAnn,1,12\nBo,3,16\nTotal so far,4,28\nCy,4,18\nDi,7,24",
    ],
)
def test_summaries_in_other_places(text):
    assert read(text)[1:] == ([1, 3, 4, 7], [12, 16, 18, 24])


@pytest.mark.parametrize(
    "text",
    [
        BARE + "15,70",
        NAMED + ",15,70",
        NAMED + "Eve,4,17",
        NAMED + "Eve,15,17.5",
        NAMED + "Ann,7,24",
        NAMED + "Max,5,20",
        NAMED + "Total,5,20",
        NAMED + "Total,8,26",
        NAMED.replace("Ann", "Total"),
        NAMED + "Average,5,20",
        NAMED + "Mean,2,14",
        NAMED + "Total Recall,5,20",
        NAMED + "Mean Girls,5,20",
        NAMED.replace("Bo", "Total Recall"),
        "name,x,y\nAnn,1,12\nBo,2,14\nCy,3,26",
        "name,x,y\nA,1,12\nB,2,14\nC,4,18\nD,5,20\nE,3,16",
        "name,x,y\nRun 1,1,12\nRun 2,2,14\nRun 3,4,18\nRun 4,5,20\nRun 5,3,16",
        "name,x,y\nAnn,0,1\nBo,1,1\nCy,1,0\nDi,0,0\nEve,1,1",
        "grade,x,y\nPoor,1,12\nAverage,2,14\nGood,3,16",
        NAMED + "Average,5,20\nGood,9,28",
        "op,x,y\nhip,1,2\ntotal knee,1,2\nhip,2,5\ntotal knee,3,9\nhip,4,4\ntotal knee,6,1",
    ],
)
def test_data_that_resemble_summaries_are_kept(text):
    raw, x, _ = read(text)
    assert (raw.skipped, len(x)) == ((), text.strip().count("\n"))


def test_a_mean_rounded_like_the_data_needs_no_known_word():
    rows = "Ann,1.2,12.5\nBo,3.4,16.1\nCy,4.1,18.9\nDi,7.9,24.4\nEve,9.3,29.0\nFay,12.6,35.7\n"
    assert read_text(f"name,x,y\n{rows}Mittel,6.4,22.8").skipped == (8,)


@pytest.mark.parametrize(
    "text",
    [
        # The means are 6.417 and 22.77, and the deviations 4.243 and 8.602.
        "n,x,y\nAnn,1.25,12.5\nBo,3.35,16.1\nCy,4.1,18.9\nDi,7.9,24.4\nEd,9.3,29\nFay,12.6,35.7\n"
        "Mittel,6,23",
        # The deviations are 3.162 and 6.325, far below the line y = 20 - 2x.
        "n,x,y\nAnn,1,18\nBo,3,14\nCy,5,10\nDi,7,6\nEd,9,2\nStreuung,3,6",
        # The means are 1237 and 45,678.
        "n,x,y\nAnn,237,15678\nBo,2237,75678\nCy,1036,40677\nDi,1438,50679\nMittel,1200,46000",
        NAMED + "\nMittel,4,18",
        "n,x,y\nRun 1,1,12\nRun 2,3,16\nRun 3,5,19\nRun 4,7,24\nMittel,4,18",
        NAMED + "Mean ± SD,3.8 ± 2.5,17.5 ± 5.0",
        NAMED + "Alle,3.8 (2.5),17.5 (5.0)",
        NAMED + "Spanne,1–7,12–24",
        NAMED + ",n = 4,n = 4",
        BARE + "3.75 +/- 2.5,17.5 +/- 5",
        NAMED.replace(",", ";") + "MW;3,8±2,5;17,5±5,0",
    ],
)
def test_a_footer_may_be_coarsely_rounded_or_give_two_figures(text):
    assert read(text)[0].skipped == (text.count("\n") + 1,)


def test_a_last_measurement_with_its_error_is_no_summary():
    with pytest.raises(InputError, match="Row 6 has “9 ± 1”"):
        read(NAMED + "Eve,9 ± 1,28 ± 2")


def test_an_unlabelled_sum_is_pointed_out():
    assert "Row 6 is the sum of the rows above" in read_text(NAMED + ",15,70").row_notes[0]


@pytest.mark.parametrize("last", ["3.75,oops", "oops,19"])
def test_a_stray_word_in_the_last_row_is_no_label(last):
    with pytest.raises(InputError, match="Row 6 has “oops”"):
        read(BARE + last)


@pytest.mark.parametrize("count", [6, 20])
def test_small_whole_numbers_are_not_taken_for_summaries(count):
    random, names = np.random.default_rng(0), [f"{letter}nn" for letter in "ABCDEFGHIJKLMNOPQRST"]
    for _ in range(50):
        rows = zip(names, random.integers(1, 6, (count, 2)), strict=False)
        assert not read_text("name,x,y\n" + "".join(f"{n},{x},{y}\n" for n, (x, y) in rows)).skipped


def test_a_footer_is_checked_against_every_row_of_a_long_table():
    values = np.random.default_rng(0).integers(1, 100, (20_000, 2))
    body = "".join(f"p{at},{x},{y}\n" for at, (x, y) in enumerate(values.tolist()))
    footer = "Spread,{:.3f},{:.3f}".format(*values.std(axis=0, ddof=1))
    assert read_text(f"name,x,y\n{body}{footer}").skipped == (20_002,)
