"""A progress bar that short work never shows."""

from typing import Any


def progress_bar(label: str, unit: str, total: float | None = None) -> Any:
    """A tqdm bar that appears after a second and is gone at the end. TQDM_DISABLE=1 hides it."""
    from tqdm.auto import tqdm

    scaled = total is None or total > 9999
    return tqdm(desc=label, unit=f" {unit}", total=total, unit_scale=scaled, delay=1, leave=False)
