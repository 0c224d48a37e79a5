"""Values of which a world has one each."""

import caffeine

from . import _host
from ._call import now
from ._registry import Declared, resource_type


def get_resource[T](resource: type[T]) -> T:
    """A copy of a resource. Changes to a system's parameter show here once that system has returned."""
    declared = resource_type(resource)
    value: T = declared.codec.decode(_host.resources_get(declared.index))
    return value


def set_resource(value: object) -> None:
    """Replaces a resource. A system's parameter that has been changed goes over this."""
    declared = resource_type(type(value))
    _host.resources_set(declared.index, declared.codec.encode(value))


def time() -> caffeine.Time:
    """The `Time` of this tick."""
    return get_resource(caffeine.Time)


def lend(declared: Declared) -> object:
    """A resource that is written back at the end of the call, if it has been changed."""
    codec, data = declared.codec, _host.resources_get(declared.index)
    value = codec.decode(data)

    def write_back() -> None:
        new = codec.encode(value)
        # Padding may differ though no field does.
        if new != data and new != codec.encode(codec.decode(data)):
            _host.resources_set(declared.index, new)

    now.endings.append(write_back)
    return value
