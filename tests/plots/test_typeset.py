from gdviz.model.formula import name_latex
from gdviz.plots.typeset import typeset


def test_hangul_names_keep_their_letters_and_places():
    picture = typeset(rf"\frac{{{name_latex('키')}}}{{{name_latex('몸 무게')}}}")
    above, *below = picture.letters
    assert [letter.text for letter in picture.letters] == list("키몸무게")
    assert all(above.baseline < letter.baseline <= picture.height for letter in below)
    assert below[0].left < below[1].left < below[2].left < picture.width
