"""Values of which a world has one each."""

from typing import Any

import caffeine

from . import _host
from ._call import now
from ._merging import assign, changed, merged
from ._registry import Declared, resource_type


class _Loan:
    """A resource that the running function has as a parameter. Until that returns, `value` is the resource."""

    __slots__ = ("data", "declared", "value")

    def __init__(self, declared: Declared) -> None:
        self.declared, self.data = declared, _host.resources_get(declared.index)
        self.value: Any = declared.codec.decode(self.data)

    def present(self) -> bytes:
        """With what has been written through another class that views the resource."""
        codec = self.declared.codec
        ours, theirs = codec.encode(self.value), _host.resources_get(self.declared.index)
        return ours if theirs == self.data else merged(codec, self.data, ours, theirs)

    def write_back(self) -> None:
        codec = self.declared.codec
        if (new := codec.encode(self.value)) != self.data and changed(codec, self.data, new):
            _host.resources_set(self.declared.index, self.present())


def get_resource[T](resource: type[T]) -> T:
    """A copy of a resource, with what the running system has changed in its parameter."""
    declared = resource_type(resource)
    loan = now.lent.get(declared.index)
    value: T = declared.codec.decode(loan.present() if loan else _host.resources_get(declared.index))
    return value


def set_resource(value: object) -> None:
    """Replaces a resource. The running system sees that in its parameter at once."""
    declared = resource_type(type(value))
    data = declared.codec.encode(value)
    _host.resources_set(declared.index, data)
    if loan := now.lent.get(declared.index):
        loan.data = _host.resources_get(declared.index)
        assign(declared.codec, loan.value, data)


def time() -> caffeine.Time:
    """The `Time` of this tick."""
    return get_resource(caffeine.Time)


def lend(declared: Declared) -> object:
    """A resource that is written back at the end of the call, if it has been changed."""
    now.lent[declared.index] = loan = _Loan(declared)
    now.endings.append(loan.write_back)
    return loan.value
