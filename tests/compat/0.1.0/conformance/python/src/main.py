"""Calls every function of the WIT, and notes what it was told."""

import caffeine as cf
import media
import notes
import tour
import world
from notes import note, sure

MAIN = "scenes/main.json"


@cf.state
class Progress:
    step: cf.u32 = 0
    words: list[str] = []


def begin() -> None:
    note("main.argument", sure(cf.scenes.argument(int)))


def resume(progress: Progress, reason: cf.ResumeReason) -> None:
    note("main.resumed", progress.step, "+".join(progress.words), reason == cf.ResumeReason.SWAPPED)


def script(progress: Progress) -> None:
    progress.step += 1
    match progress.step:
        case 1:
            world.entities()
            world.hierarchy()
            world.events()
            media.assets()
            media.sounds()
            media.widgets()
            media.controls()
            media.sheet()
        case 3:
            world.physics()
            world.tiles()
            world.dice()
            media.models()
            media.drawing()
            media.later()
            progress.words = ["kept", "über"]
            cf.game.swap("main", "main.wasm")
        case 8:
            media.mods()
        case 12:
            note("mods.after", cf.mods.is_enabled("kinder"), cf.mods.is_enabled("breaker"))
            note("time", cf.time().tick, cf.time().dt, cf.time().scale)
            notes.spawn_all()
            cf.game.quit()
    assert progress.step < 14, "the game has quit"
    # The test gives this file to the game for a second run, which is to end in a fault.
    cf.log.mark("the last check")
    assert notes.is_refused(lambda: cf.assets.read("fail.txt")), "told to fail"


tour.add()
cf.on_start(begin, scenes=MAIN)
cf.on_resume(resume, scenes=MAIN)
cf.system(script, scenes=MAIN, priority=70, always=True)
world.add(MAIN)
