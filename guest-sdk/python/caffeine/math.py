"""What Python's `math` lacks for games."""


def clamp(value: float, least: float, most: float) -> float:
    """The nearest number in a range."""
    return min(max(value, least), most)


def lerp(start: float, end: float, t: float) -> float:
    """`start` at 0, and `end` at 1."""
    return start + (end - start) * t


def inverse_lerp(start: float, end: float, value: float) -> float:
    """0 at `start`, and 1 at `end`."""
    return (value - start) / (end - start)


def smoothstep(start: float, end: float, value: float) -> float:
    """0 up to `start`, 1 from `end`, and a curve that starts and ends flat in between."""
    t = clamp(inverse_lerp(start, end, value), 0.0, 1.0)
    return t * t * (3 - 2 * t)


def approach(value: float, target: float, step: float) -> float:
    """`value` moved towards `target` by at most `step`."""
    return value + clamp(target - value, -step, step)
