"""numba's cache of compiled code, made so that no fault in it can stop gdviz."""

import contextlib
import uuid
from pathlib import Path
from typing import Any

from numba.core import caching
from numba.core.sigutils import normalize_signature


class _WritableLocator:
    def ensure_cache_path(self: Any) -> None:
        """Raise OSError if the folder cannot be written to.

        numba asks `tempfile`, which on Windows tries two billion names before it gives up.
        """
        probe = Path(self.get_cache_path()) / uuid.uuid4().hex
        probe.parent.mkdir(parents=True, exist_ok=True)
        probe.touch()
        probe.unlink()


class _Files(caching.CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = tuple(
        type(locator.__name__, (_WritableLocator, locator), {})
        for locator in caching.CompileResultCacheImpl._locator_classes
    )


class _Cache(caching.FunctionCache):  # type: ignore[misc]
    _impl_class = _Files

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            found = super().load_overload(signature, context)
        except Exception:  # Unpickling a damaged file can raise anything.
            with contextlib.suppress(OSError):
                self.flush()  # An empty index, which the newly compiled code is added to.
            return None
        # Two processes that save a function for different types at once may pick the same file.
        types = tuple(normalize_signature(signature)[0])
        return found if found and tuple(found.signature.args) == types else None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with contextlib.suppress(Exception):  # A full disk, or a damaged index that is read-only.
            super().save_overload(signature, compiled)


def cache_for(function: Any) -> Any:
    """A cache that rebuilds damaged files, and is done without where it cannot be written."""
    try:
        return _Cache(function)
    except RuntimeError:  # Neither the install nor the user's cache folder can be written.
        return caching.NullCache()
