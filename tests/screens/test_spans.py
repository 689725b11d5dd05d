from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from screens.widgets.banner import lettering
from screens.widgets.spans import fit, fit_line, safe, width_of, wrap

texts = st.text("ab 竜ë[/]\x1b\n", max_size=40)
lines = st.lists(st.tuples(texts, st.sampled_from(["", "bold"])), max_size=5)


@given(texts, st.integers(0, 30))
def test_fitted_text_is_exactly_as_wide_as_asked(text, width):
    fitted = fit(text, width)
    assert cell_len(fitted) == width
    assert fitted.isprintable()


@given(lines, st.integers(0, 60))
def test_a_fitted_line_is_exactly_as_wide_as_asked(line, width):
    assert width_of(fit_line(line, width)) == width


@given(lines, st.integers(4, 30), st.integers(0, 2))
def test_wrapping_keeps_every_letter_inside_the_width(line, width, indent):
    def letters(spans):
        return "".join(safe(text) for text, _ in spans).replace(" ", "")

    wrapped = wrap(line, width, indent)
    assert all(width_of(each) <= width for each in wrapped)
    assert "".join(map(letters, wrapped)) == letters(line)


def test_lettering_is_as_large_as_fits_and_else_plain():
    assert [len(lettering("Zoë 2", width, 6)) for width in (80, 25, 10)] == [5, 3, 1]
    assert lettering("竜", 80, 6) == ["竜"]
