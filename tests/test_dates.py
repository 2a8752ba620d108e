import pytest

from generator.dates import Calendar, Date

OWN = Calendar(("Thaw", "Frost"))


@pytest.mark.parametrize(
    "text",
    [
        *("1926-03-15", "1926/3/15", "1926-03-15T10:30:00Z", "15/03/1926", "3/15/1926", "15-03-1926", "15. 3. 1926"),
        *("1926 March 15", "15 March 1926", "March 15, 1926", "the 15th of March, 1926", "1926, 15th Mar."),
        *("15-Mar-1926", "15MAR1926", "Monday 15 March 1926 at 9:30 pm", "March 15,1926"),
    ],
)
def test_one_day_however_it_is_written(text):
    assert Calendar().read(text) == Date(1926, 3, 15)
    assert Calendar().problem(text) is None


@pytest.mark.parametrize(
    ("calendar", "text", "date"),
    [
        (Calendar(), "03/1926", (1926, 3, 0)),
        (Calendar(), "Sept 1926", (1926, 9, 0)),
        (Calendar(), "01.02.1926", (1926, 2, 1)),
        (Calendar(), "02/02/1926", (1926, 2, 2)),
        (Calendar(), "44 BC, March 15", (-44, 3, 15)),
        (Calendar(), "1,492 DR", (1492, 0, 0)),
        (Calendar(), "1492-02-30", (1492, 2, 30)),
        (OWN, "412 Frost 45", (412, 2, 45)),
        (OWN, "45 Frost 412", (412, 2, 45)),
        (OWN, "Frost 12", (12, 2, 0)),
        (OWN, "12-01-05", (12, 1, 5)),
    ],
)
def test_other_dates(calendar, text, date):
    assert calendar.read(text) == date


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("01/02/1926", "could be 1 February 1926 or 2 January 1926"),
        ("14/03/26", "could be 14 March 26 or 26 March 14"),
        ("15 March", "is not a date with a year"),
        ("March 15th", "is not a date with a year"),
        ("15 Brumaire 1926", "is not a date"),
    ],
)
def test_a_doubtful_date_is_not_guessed(text, said):
    assert Calendar().read(text) is None
    assert said in Calendar().problem(text).fault


def test_only_numeric_dates_are_rewritten():
    written = map(Calendar().write, ["14/03/1926", "1926 March 15", "01/02/1926", "1926"])
    assert list(written) == ["14 March 1926", "1926 March 15", "01/02/1926", "1926"]
