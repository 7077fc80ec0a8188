import os
import tempfile
from types import SimpleNamespace

from numba.core.caching import NullCache

from gdviz.model.jit.disk_cache import cache_for


def test_a_forbidden_cache_folder_is_given_up_at_once(monkeypatch):
    """On Windows, os.access calls every folder writable, and so tempfile keeps trying names."""
    tried = []

    def forbid(path, *_):
        tried.append(path)
        assert len(tried) < 10
        raise PermissionError

    def twice(x):
        return 2 * x

    with monkeypatch.context() as patch:
        patch.setattr(os, "open", forbid)
        patch.setattr(tempfile, "_os", SimpleNamespace(**vars(os) | {"name": "nt"}))
        cache = cache_for(twice)
    assert tried and isinstance(cache, NullCache)
