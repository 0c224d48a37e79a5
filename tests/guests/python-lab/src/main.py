"""Runs the checks of the Python SDK that need the engine. Each module's are logged as `passed module.name`."""

import caffeine as cf
import changes  # noqa: F401
import checking
import codecs_of_components  # noqa: F401
import codecs_of_values  # noqa: F401
import helpers  # noqa: F401
import language  # noqa: F401
import leaks  # noqa: F401
import misuse  # noqa: F401
import states  # noqa: F401
import walks  # noqa: F401


@cf.system(priority=2000)
def finish(time: cf.Time):
    if time.tick == checking.LAST_TICK:
        assert not checking.waiting, checking.waiting
        print("all checks passed")
        cf.game.quit()
