"""Keeping a vault that has been opt-in from turning wholly public by accident."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from generator.campaign.folder import Campaign
from generator.campaign.listing import MANIFEST
from generator.campaign.settings import SETTINGS_FILE
from generator.problems import Problem, Refusal

#: This file, at the top of a vault, says that the vault has been published as opt-in.
_MARK = ".gamerunner-opt-in"
_EXPLAINED = (
    "Gamerunner has published only the notes that say publish: true. This file keeps it from forgetting that.\n"
)


def refuse_if_lapsed(campaign: Campaign, opt_in: bool, remembered: Mapping[str, Any] | None = None) -> None:
    """`remembered` is what an output folder knows of the last build in it. By default, that folder is `site`."""
    if opt_in or campaign.settings.publish:
        return
    if remembered is None:
        with suppress(OSError, ValueError, LookupError, TypeError):
            remembered = dict(json.loads((campaign.root / "site" / MANIFEST).read_bytes())["notes"])
    if (remembered or {}).get("opt_in") or (campaign.root / _MARK).exists():
        fault = "no note says publish: true any more, so every note would become public"
        remedy = f'set publish = "all" in {SETTINGS_FILE} if you mean that, or publish = "opt-in"'
        raise Refusal(Problem(fault, str(campaign.root), remedy=remedy))


def keep_opt_in(campaign: Campaign, remembered: dict[str, Any], opt_in: bool) -> None:
    """Records how the vault is being published, in the output folder and in the vault itself."""
    refuse_if_lapsed(campaign, opt_in, remembered)
    remembered["opt_in"] = opt_in
    mark = campaign.root / _MARK
    with suppress(OSError):  # The vault may be read-only, and then the output folder alone remembers.
        if not opt_in:
            mark.unlink(missing_ok=True)
        elif not campaign.settings.publish and not mark.exists():
            mark.write_text(_EXPLAINED, "utf-8")
