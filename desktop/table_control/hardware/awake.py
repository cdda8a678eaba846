"""Keeps the displays from going to sleep."""

import logging
import warnings
from contextlib import ExitStack

_log = logging.getLogger(__name__)


class Awake:
    """Holds the system's lock against sleep for as long as it is wanted."""

    def __init__(self) -> None:
        self._held: ExitStack | None = None

    def keep(self, wanted: bool) -> None:
        """Takes or releases the lock. Where the system offers none, nothing happens."""
        try:
            if wanted and self._held is None:
                self._held = ExitStack()
                from wakepy import keep  # Slow to import, and most runs never open the table.

                with warnings.catch_warnings(action="ignore"):
                    self._held.enter_context(keep.presenting(on_fail="pass"))
            elif not wanted and self._held is not None:
                held, self._held = self._held, None
                held.close()
        except Exception:
            _log.info("The display cannot be kept awake.", exc_info=True)
