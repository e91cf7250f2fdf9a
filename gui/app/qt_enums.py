"""A quicker way to make Qt's enums. PySide makes over 200 at start-up, and Python would check each of their members."""

import sys
from enum import KEEP, EnumType, Flag
from typing import Any

# This fills `enum`'s private tables, so it is only for the Python of the installers. A test compares the two ways.
IS_SUPPORTED = sys.version_info[:2] == (3, 11)


def speed_up() -> None:
    if not IS_SUPPORTED:
        return
    metaclass: Any = EnumType
    create = metaclass._create_
    # By base class, the attributes of an enum that has no members.
    empty: dict[type, dict[str, Any]] = {}

    def create_quickly(base: type, name: str, members: Any, **options: Any) -> Any:
        # Only PySide asks for this boundary on an enum that is no flag.
        if options.get("boundary") is not KEEP or issubclass(base, Flag):
            if options.get("module") is None:
                options["module"] = sys._getframe(2).f_globals.get("__name__")
            return create(base, name, members, **options)
        if base not in empty:
            empty[base] = dict(vars(create(base, name, (), **options)))
        tables: dict[str, Any] = {
            "_member_names_": [],
            "_member_map_": {},
            "_value2member_map_": {},
            "_unhashable_values_": [],
        }
        made = type.__new__(EnumType, name, (base,), empty[base] | tables)
        _add_members(made, members)
        return made

    metaclass._create_ = create_quickly


def _add_members(made: Any, members: list[tuple[str, int]]) -> None:
    names, by_name, by_value = made._member_names_, made._member_map_, made._value2member_map_
    is_int = issubclass(made, int)
    for name, value in members:
        if (member := by_value.get(value)) is None:
            member = by_value[value] = int.__new__(made, value) if is_int else object.__new__(made)
            member._value_, member._name_, member.__objclass__, member._sort_order_ = value, name, made, len(names)
            names.append(name)
        type.__setattr__(made, name, member)
        by_name[name] = member
