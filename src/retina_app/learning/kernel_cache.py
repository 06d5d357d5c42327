"""Keeps compiled kernels between launches, in the user's cache folder or under NUMBA_CACHE_DIR.

Numba's own cache overlooks changes to what a kernel calls, and fails on a damaged file or a full disk.
This one is named after every source that a kernel can import: `learning/` and the modules beside it, such as
`arrays.py`. Whatever goes wrong only costs a compilation.
"""

import hashlib
import os
import pickle
import shutil
import sys
import uuid
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps
from numba.misc.appdirs import user_cache_dir

VERSIONS_KEPT = 6  # the most recently used, as one person may have several installations
FOLDER_PREFIX = "retina-kernels-"


class KernelCache(NullCache):  # type: ignore[misc]
    """One file for each kernel, signature and processor: with no index, two launches cannot mix theirs up."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function, self._folder = function, _folder()

    def load_overload(self, signature: Any, context: Any) -> Any:
        # Unlike Numba's own cache, this does not refresh the context. That would import all that Numba can compile.
        try:
            # Decompressing verifies a checksum, so damaged machine code is never run.
            content = zlib.decompress(self._file(signature, context.codegen()).read_bytes())
        except (OSError, zlib.error):
            return None
        with suppress(OSError):
            os.utime(self._folder)
        return CompileResult._rebuild(context, *pickle.loads(content))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:  # it holds addresses that only this process has
            return
        file = self._file(signature, compiled.codegen)
        draft = file.with_name(uuid.uuid4().hex)  # `tempfile` may retry for ever in an unwritable folder on Windows
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            self._remove_old_versions()
            try:
                draft.write_bytes(zlib.compress(dumps(compiled._reduce())))
                draft.replace(file)
            finally:
                draft.unlink(missing_ok=True)

    def _file(self, signature: Any, codegen: Any) -> Path:
        variant = self._function.__module__, signature, codegen.magic_tuple()
        return self._folder / f"{self._function.__name__}-{_digest(repr(variant).encode())}"

    def _remove_old_versions(self) -> None:
        others = set(self._folder.parent.glob(f"{FOLDER_PREFIX}*")) - {self._folder}
        for folder in sorted(others, key=os.path.getmtime, reverse=True)[VERSIONS_KEPT - 1 :]:
            shutil.rmtree(folder, ignore_errors=True)


@cache
def _folder() -> Path:
    learning = Path(__file__).parent
    paths = [*learning.rglob("[a-z_]*.py"), *learning.parent.glob("[a-z_]*.py")]
    sources = [path.read_bytes() for path in sorted(paths)]
    version = _digest(b"\0".join([*sources, sys.version.encode(), numba.__version__.encode()]))
    return Path(numba.config.CACHE_DIR or user_cache_dir("retina", False), FOLDER_PREFIX + version)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
