from gdviz.render.text.markup import text_size, wrapped


def test_a_title_never_breaks_at_an_equals_sign(qapp):
    width = text_size("κ = 4.7, κ² = 2")[0]
    assert wrapped("κ = 4.7, κ² = 22.09", width) == ("κ = 4.7,", "κ² = 22.09")
