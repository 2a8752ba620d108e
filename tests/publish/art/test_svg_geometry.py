"""Words that an SVG holds and does not show."""

import pytest

from generator.publish.art.svg_files import clean_svg

WORDS = '<text x="20" y="50" font-size="8">canary</text>'
COVER = '<rect x="10" y="30" width="60" height="30" {}/>'


def picture(content, size='viewBox="0 0 100 100"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}><text x="5" y="95">Inn</text>{content}</svg>'.encode()


@pytest.mark.parametrize(
    "content",
    [
        '<text x="150" y="50">canary</text>',
        '<text x="-200" y="50">canary</text>',
        f'<g transform="translate(0,-80)">{WORDS}</g>',
        f'<g transform="scale(2) rotate(180)">{WORDS}</g>',
        '<text x="5" y="5" style="font-size:3pt"><tspan x="5" y="120">canary</tspan><tspan x="5" y="130">b</tspan></text>',
        WORDS + COVER.format(""),
        WORDS + '<g style="fill:#fff;opacity:1" transform="matrix(2 0 0 2 0 0)"><rect width="40" height="40"/></g>',
    ],
)
def test_players_lose_words_outside_the_edge_or_under_a_rectangle(content):
    assert b"canary" not in clean_svg(picture(content))
    assert b"Inn" in clean_svg(picture(content))
    assert b"canary" in clean_svg(picture(content), gm=True)


@pytest.mark.parametrize(
    "content",
    [
        COVER.format("") + WORDS,
        *(
            WORDS + COVER.format(style)
            for style in ('fill="none"', 'fill-opacity=".5"', 'fill="url(#a)"', 'fill="#0008"')
        ),
        f'{WORDS}<g opacity="0.3">{COVER.format("")}</g>',
        WORDS + '<rect x="10" y="30" width="15" height="30"/>',
        '<text x="110" y="50" text-anchor="end">canary</text>',
        '<text x="-20" y="50">canary</text>',
        '<text x="50%" y="500%">canary</text>',
        '<text id="a" x="150" y="50">canary</text><use href="#a" x="-140"/>',
        '<text x="5" y="-5"><tspan x="5" dy="20">canary</tspan></text>',
    ],
)
def test_words_that_may_show_stay(content):
    assert b"canary" in clean_svg(picture(content))


def test_the_edge_may_be_given_by_a_width_and_height():
    assert b"canary" not in clean_svg(picture('<text x="400" y="50">canary</text>', 'width="10cm" height="10cm"'))
    assert b"canary" in clean_svg(picture('<text x="300" y="50">canary</text>', 'width="10cm" height="10cm"'))
