"""Loads PySide without the parts of it that start-up would wait for and not use."""

import builtins
import sys
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from types import ModuleType
from typing import Any

from gui.app import qt_enums

SIGNATURES = "shibokensupport.signature"
# PySide compiles these from source at every start, though they only word a TypeError or write its .pyi files.
# `mapping` cannot be among them: PySide's C++ reads its namespace directly.
LOADED_ON_USE = ("errorhandler", "layout", "parser", "lib.enum_sig", "lib.pyi_generator", "lib.tool")


def _load_on_use(name: str) -> None:
    """Python's `LazyLoader` would not do: PySide reads and changes each module's `__spec__` as it starts."""
    if (spec := find_spec(name)) is None or (loader := spec.loader) is None:
        return
    module = sys.modules[name] = module_from_spec(spec)

    def load_and_get(attribute: str) -> object:
        if attribute.startswith("__"):
            raise AttributeError(attribute)
        del vars(module)["__getattr__"]
        spec.name = name
        loader.exec_module(module)
        return getattr(module, attribute)

    vars(module)["__getattr__"] = load_and_get


def load() -> None:
    """Call it before anything imports PySide."""
    qt_enums.speed_up()
    plain_import = builtins.__import__

    def import_and_watch(name: str, *args: Any, **keywords: Any) -> ModuleType:
        # Modules put there any earlier would be removed by PySide.
        if name == SIGNATURES:
            builtins.__import__ = plain_import
            for module in LOADED_ON_USE:
                _load_on_use(f"{SIGNATURES}.{module}")
        return plain_import(name, *args, **keywords)

    builtins.__import__ = import_and_watch
    for name in ("PySide6", "PySide6.QtCore"):
        try:
            import_module(name)
        finally:
            # This also removes PySide's hook for `from __feature__ import`, which reads the source of imported modules.
            builtins.__import__ = plain_import
