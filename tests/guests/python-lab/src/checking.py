"""What the checks are written with."""

import contextlib
import functools

import caffeine as cf

LAST_TICK = 3
waiting = set()


def check(tick=1):
    """Makes a function a system that runs on one tick, and is logged once it has passed."""

    def decorate(function):
        name = f"{function.__module__}.{function.__name__}"
        waiting.add(name)

        @functools.wraps(function)
        def run(*arguments):
            if cf.time().tick == tick:
                function(*arguments)
                waiting.remove(name)
                print("passed", name)

        return cf.system(run)

    return decorate


@contextlib.contextmanager
def raises(kind, *words):
    try:
        yield
    except kind as error:
        assert all(word in str(error) for word in words), error
    else:
        raise AssertionError(f"no {kind.__name__}")
