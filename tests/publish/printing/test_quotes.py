import pytest

from generator.publish.printing.quotes import curled


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ('<p>"Come," she said, "it\'s late."</p>', "<p>“Come,” she said, “it’s late.”</p>"),
        ("<p>&#34;He said &#39;no&#39;.&#34;</p>", "<p>“He said ‘no’.”</p>"),
        ("<p>\"'Tis the '20s,\" the boys' aunt said</p>", "<p>“’Tis the ’20s,” the boys’ aunt said</p>"),
        ('<p>"<em>Run</em>" is <b>Jack</b>\'s word</p>', "<p>“<em>Run</em>” is <b>Jack</b>’s word</p>"),
        ('<p>"Wait—" (\'Room 12\')</p><p>"Go</p>', "<p>“Wait—” (‘Room 12’)</p><p>“Go</p>"),
        ("<p>6'2\" tall, in the 1920's</p>", "<p>6'2\" tall, in the 1920’s</p>"),
        ('<a href="x"><code>say "hi"</code></a>', '<a href="x"><code>say "hi"</code></a>'),
    ],
)
def test_quotes_are_curled(typed, printed):
    assert curled(typed) == printed


def test_a_language_has_its_own_marks():
    assert [curled('"Ja" l\'an', language) for language in ("de-AT", "fr")] == ["„Ja“ l’an", "«Ja» l’an"]
