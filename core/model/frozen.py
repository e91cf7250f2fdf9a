"""The base of saved records and pack entries.

pydantic checks whatever comes from outside (`validated`). Data that the program wrote itself is rebuilt without it
(`from_data`), because importing pydantic would make the window start a quarter later.
"""

from collections.abc import Callable, Iterable
from types import UnionType
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self, Union, dataclass_transform, get_args, get_origin

if TYPE_CHECKING:
    from pydantic import GetCoreSchemaHandler, TypeAdapter
    from pydantic_core import CoreSchema

Data = dict[str, Any]
SCALARS = frozenset({str, int, bool, float, type(None)})
_BUILDERS: dict[type, dict[str, Callable[[Any], Any]]] = {}
_new = object.__new__
_ADAPTERS: dict[type, "TypeAdapter[Any]"] = {}


def _is_class_variable(kind: object) -> bool:
    return getattr(kind, "__origin__", None) is ClassVar


@dataclass_transform(kw_only_default=True, frozen_default=True)
class Frozen:
    """Fields are declared as in a dataclass. Defaults are shared, so they must never be changed in place."""

    UNKNOWN_FIELDS: ClassVar[Literal["allow", "forbid"]] = "forbid"
    _types: ClassVar[Data] = {}
    _defaults: ClassVar[Data] = {}

    def __init_subclass__(cls) -> None:
        own = {name: kind for name, kind in cls.__annotations__.items() if not _is_class_variable(kind)}
        cls._types = {**cls._types, **own}
        inherited = {name: value for name, value in cls._defaults.items() if name not in own}
        cls._defaults = {**inherited, **{name: vars(cls)[name] for name in own if name in vars(cls)}}

    def __init__(self, **fields: object) -> None:
        _set_fields(self, self._defaults | fields)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{type(self).__name__} cannot be changed; use replace().")

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and other.__dict__ == self.__dict__

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.to_data()})"

    def replace(self, **changes: object) -> Self:
        copy = _new(type(self))
        _set_fields(copy, self.__dict__ | changes)
        return copy

    def with_fields(self, changes: Data) -> Self:
        """As `replace`, for changes that are a dictionary already."""
        copy = _new(type(self))
        _set_fields(copy, self.__dict__ | changes)
        return copy

    @classmethod
    def field_names(cls) -> list[str]:
        return list(cls._types)

    @classmethod
    def required_fields(cls) -> list[str]:
        return [name for name in cls._types if name not in cls._defaults]

    def check(self) -> None:
        """Raises ValueError for what types alone do not rule out."""

    def to_data(self) -> Data:
        """Plain data for JSON or TOML, without the fields that are at their default."""
        return self.data_of(vars(self))

    def set_fields(self) -> Data:
        """The fields that are not at their default, as they are."""
        defaults = self._defaults
        return {name: value for name, value in vars(self).items() if name not in defaults or value != defaults[name]}

    def data_of(self, names: Iterable[str]) -> Data:
        """As `to_data`, for these fields alone."""
        values, defaults = vars(self), self._defaults
        return {name: _plain(values[name]) for name in names if name not in defaults or values[name] != defaults[name]}

    @classmethod
    def from_data(cls, data: Data) -> Self:
        if cls not in _BUILDERS:
            _BUILDERS[cls] = {name: one for name, kind in cls._types.items() if (one := _builder(kind, cls))}
        builders = _BUILDERS[cls]
        return cls(**{name: builders[name](value) if name in builders else value for name, value in data.items()})

    @classmethod
    def validated(cls, data: object) -> Self:
        """Raises pydantic's ValidationError, a ValueError that names each faulty field."""
        from pydantic import TypeAdapter

        if cls not in _ADAPTERS:
            _ADAPTERS[cls] = TypeAdapter(cls)
        checked: Self = _ADAPTERS[cls].validate_python(data)
        return checked

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: "GetCoreSchemaHandler") -> "CoreSchema":
        from pydantic_core import core_schema

        def field(name: str, kind: Any) -> core_schema.TypedDictField:
            if _holds_itself(kind):
                schema: CoreSchema = core_schema.no_info_plain_validator_function(cls._validated_all)
            else:
                schema = handler.generate_schema(kind)
            return core_schema.typed_dict_field(schema, required=name not in cls._defaults)

        fields = {name: field(name, kind) for name, kind in cls._types.items()}
        shape = core_schema.typed_dict_schema(fields, extra_behavior=cls.UNKNOWN_FIELDS)
        return core_schema.no_info_after_validator_function(cls._checked, shape)

    @classmethod
    def _validated_all(cls, items: object) -> tuple[Self, ...]:
        if not isinstance(items, list | tuple):
            raise ValueError("This must be a list.")
        return tuple(map(cls.validated, items))

    @classmethod
    def _checked(cls, fields: Data) -> Self:
        made = cls(**fields)
        made.check()
        return made


# Gets past `Frozen.__setattr__`.
_set_fields = vars(Frozen)["__dict__"].__set__


def _holds_itself(kind: object) -> bool:
    """A class names itself in quotes, and only ever as the items of a tuple."""
    return get_origin(kind) is not Literal and any(isinstance(arg, str) or _holds_itself(arg) for arg in get_args(kind))


def _plain(value: object) -> object:
    if type(value) in SCALARS:
        return value
    if isinstance(value, Frozen):
        return value.to_data()
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return {name: _plain(item) for name, item in value.items()} if isinstance(value, dict) else value


def _builder(kind: Any, owner: type[Frozen]) -> Callable[[Any], Any] | None:
    """Turns plain data into a value of this type; None if it is one already."""
    origin, args = get_origin(kind), get_args(kind)
    if isinstance(kind, str):
        return owner.from_data
    if origin is tuple:
        item = _builder(args[0], owner)
        return (lambda items: tuple(map(item, items))) if item else tuple
    if origin is dict and (value := _builder(args[1], owner)):
        return lambda items: {name: value(one) for name, one in items.items()}
    if origin in (Union, UnionType):
        nested = next(filter(None, (_builder(arg, owner) for arg in args)), None)
        return nested and (lambda one: nested(one) if isinstance(one, dict | list) else one)
    return kind.from_data if origin is None and isinstance(kind, type) and issubclass(kind, Frozen) else None
