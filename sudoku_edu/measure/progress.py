"""A progress bar that short work never shows."""

import os
from typing import Any


def progress_bar(label: str, unit: str, total: float | None = None) -> Any:
    """A tqdm bar that appears after a second and is gone at the end. TQDM_DISABLE=1 hides it."""
    from tqdm.auto import tqdm

    return tqdm(
        desc=label,
        unit=f" {unit}",
        total=total,
        unit_scale=total is None,
        delay=1,
        leave=False,
        disable=bool(os.environ.get("TQDM_DISABLE")),  # tqdm's notebook bar does not look itself
    )
