"""Each bundled setting is rich enough that a campaign does not soon repeat itself."""

import pytest
from helpers import SETTINGS

from generator.campaign.folder import Campaign

TRAITS = ["Looks", "Manners", "Motives", "Secrets", "Wants", "Voices", "Bonds", "Weaknesses", "Tells", "Villain goals"]


@pytest.mark.parametrize("setting", SETTINGS)
def test_a_setting_has_enough_of_everything(setting):
    world = Campaign.choose(setting)
    for kind, least in {"scheme": 8, "place": 30, "event": 5, "map": 1}.items():
        assert len(list(world.notes(kind))) >= least, kind
    assert sum(path.startswith("World/") for path in world.listing.notes) >= 15
    assert all(len({row.cells for row in world.tables.find(name).rows}) >= 60 for name in TRAITS)
    for columns in (("women", "men"), ("surnames",)):
        cells = [people[column] for people in world.tables.find("Names").entries() for column in columns]
        assert len({name.strip() for cell in cells for name in cell.split(",")}) >= 200
