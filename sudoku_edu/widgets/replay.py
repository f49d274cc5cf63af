"""What the stepper and the race share: a position, a still picture and a page of their own."""

import json
from base64 import b64encode
from html import escape
from os import PathLike
from pathlib import Path
from string import Template
from typing import Any

import traitlets
from anywidget import AnyWidget

from .assets import read


class Replay(AnyWidget):
    """Holds whole runs in the browser, so that stepping never waits for the kernel."""

    step = traitlets.CInt(0).tag(sync=True)
    _payload = traitlets.Bytes().tag(sync=True)
    _esm: str
    _css: str

    @property
    def last_step(self) -> int:
        """The greatest value of `step`."""
        raise NotImplementedError

    @traitlets.validate("step")
    def _keep_in_range(self, proposal: dict[str, int]) -> int:
        return max(0, min(proposal["value"], self.last_step))

    def save_html(self, path: str | PathLike[str]) -> None:
        """Write one file that opens at the current step and works offline, with no kernel."""
        traits = {name: getattr(self, name) for name in ("step", "clock") if self.has_trait(name)}
        page = Template(read("page.html")).substitute(
            title=escape(self._title()),
            css=self._css,
            script=self._esm,
            traits=json.dumps(traits),
            payload=b64encode(self._payload).decode(),
        )
        Path(path).expanduser().write_text(page, encoding="utf-8")

    def _title(self) -> str:
        raise NotImplementedError

    def _still(self) -> bytes:
        raise NotImplementedError

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        # The picture is what GitHub and a notebook not yet run show; the text is what nbval checks.
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return {**data, "text/plain": repr(self), "image/png": self._still()}, metadata
