"""The way to the main scene: `start`, `side` twice above it, a saved game, `middle` behind a `curtain`, and `main`."""

import caffeine as cf
from caffeine import Events, Vec2, saves, scenes
from notes import note, sure


@cf.data
class Parcel:
    word: str
    count: int
    place: Vec2


@cf.state
class Diary:
    ticks: cf.u32 = 0
    returned: str = ""


def add() -> None:
    cf.on_start(preload, scenes="scenes/start.json")
    cf.on_first_tick(controls, scenes="scenes/start.json")
    cf.system(leave, scenes="scenes/start.json")
    cf.on_resume(resume, scenes="scenes/start.json")
    cf.system(side, scenes="scenes/side.json")
    cf.on_stop(lambda: note("side.stopped", scenes.current()), scenes="scenes/side.json")
    cf.system(curtain, scenes="scenes/curtain.json")
    cf.system(middle, scenes="scenes/middle.json")


def preload() -> None:
    scenes.preload("scenes/side.json")
    scenes.preload_now("scenes/middle.json")


def resume(diary: Diary, reason: cf.ResumeReason) -> None:
    note("start.resumed", diary.returned, reason == cf.ResumeReason.LOADED)


def controls() -> None:
    jump, key = cf.input.action("Jump"), cf.input.button("D")
    note("input.buttons", jump.pressed, jump.just_pressed, jump.just_released, key.pressed)
    note("input.axis", cf.input.axis("MoveX"), cf.input.axis_delta("MoveX"), cf.input.movement())
    note("input.first", sure(cf.input.first_pressed()))
    note("input.mouse", cf.input.mouse_position(), cf.input.mouse_delta(), cf.input.mouse_wheel())
    note("input.pads", len(cf.input.pads()), cf.input.Device.in_use() == cf.input.Device.GAMEPAD)


def leave(diary: Diary, returns: Events[cf.OnSceneReturned], saved: Events[cf.OnSaved]) -> None:
    diary.ticks += 1
    if diary.ticks == 3:
        path = "scenes/middle.json"
        note("scenes.preloaded", scenes.status(path) == cf.assets.Status.LOADED, scenes.progress(path))
        scenes.drop_preload(path)
        parcel = Parcel("hello", -3, Vec2(1.5, -2.0))
        scenes.push_over("scenes/side.json", parcel).slide(0.05, scenes.Direction.LEFT).blocking()
    for back in returns:
        diary.returned = sure(back.value(str))
        saves.save("one", diary.returned)
    for event in saved:
        if event.slot == "two":
            note("saves.slots", "+".join(saves.slots()))
            saves.delete("two")
            scenes.switch("scenes/middle.json").driven_by("scenes/curtain.json")
        elif event.resumed:
            saves.save_below("two")
        else:
            note("saves.one", sure(saves.summary("one", str)), saves.saved_at("one") is not None)
            diary.returned = "forgotten"
            saves.load("one").fade(0.05, cf.Color.BLACK)


def side() -> None:
    if scenes.is_changing():
        return
    parcel = sure(scenes.argument(Parcel))
    if parcel.count == -3:
        parcel.count -= 1
        scenes.switch_over("scenes/side.json", parcel).cut()
    else:
        note("side.argument", parcel.word, parcel.count, parcel.place)
        note("side.stack", "+".join(scenes.stack()))
        scenes.pop("thanks").cut()


def curtain() -> None:
    if scenes.phase() == scenes.Phase.REVEALING:
        note("curtain", scenes.change_progress())
        scenes.finish()
    else:
        scenes.proceed()


def middle() -> None:
    if not scenes.is_changing():
        scenes.switch_all("scenes/main.json", 7).cut()
