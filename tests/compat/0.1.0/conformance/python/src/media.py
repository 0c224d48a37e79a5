"""Files, sound, models, drawing, widgets, options and mods."""

import caffeine as cf
from caffeine import Color, Vec2, Vec3, animation, audio, camera, draw, ui
from notes import is_refused, note, sure


@cf.data
class Rules:
    lives: cf.u32
    bonus: cf.Prefab


RULES = cf.DataFile("data/rules.json", Rules)


def assets() -> None:
    files = cf.assets
    coin, missing = files.load_now("coin.png"), files.load_now("missing.png")
    note("assets.coin", files.status(coin) == files.Status.LOADED, files.progress(coin), sure(files.image_size(coin)))
    note("assets.kind", sure(files.path(coin)), files.kind(files.load("coin.png")) == "image")
    note("assets.missing", files.status(missing) == files.Status.FAILED, files.problem(missing) is not None)
    files.retain(coin)
    files.release(coin)
    files.unload(missing)
    files.collect()
    note("assets.stats", files.stats().budget_bytes)
    note("assets.files", "+".join(files.list("data")), files.read_text("data/motto.txt"))
    # The mod `kinder` changes the lives, and `breaker` is left out.
    note("assets.rules", RULES.get().lives, RULES.get().bonus)

    session = cf.store.session
    session.set("a/one", 1)
    session.set("a/two", 2)
    session.remove("a/one")
    note("store", "+".join(session.keys("a/")), sure(session.get("a/two", int)), "a/one" not in session)


def sounds() -> None:
    voice = audio.play("beep.wav").volume(0.5).pan(-0.5).pitch(2).looped().priority(3).real_time(False)
    voice.linger().at((10, 0), near=50, far=400).at_most_every(0.1).fade_in(0.1).seek(0.25).pause()
    note("audio.voice", voice.is_paused(), sure(voice.time()), sure(audio.duration("beep.wav")))
    voice.stop()
    audio.stop_all()
    music = audio.play_music("beep.wav")
    note("audio.music", audio.music() == music)
    audio.stop_music()
    audio.set_volume(audio.Bus.MUSIC, 0.25)
    audio.set_paused(True)


def models() -> None:
    rig, model = cf.named("Rig"), cf.assets.load_now("rig.gltf")
    bones, hand = cf.models.bones(model), sure(cf.models.find_bone(model, "hand"))
    note("models.bones", len(bones), bones[1].name, sure(bones[1].parent), hand)
    note("models.hand", cf.models.bone_transform(rig, hand).transform_point3(Vec3.X))
    note("models.bounds", sure(cf.models.bounds(model)), "+".join(cf.models.morph_targets(model)))
    note("animation.clips", *animation.clips(model).items())
    machine = animation.Machine(animation.State("reach")).define("arm")
    rig.insert(cf.SkeletalAnimator(), cf.AnimationMachine(machine=machine))


@cf.profiler.scope("drawing")
def drawing() -> None:
    cf.log.info("drawing", 3, "things")
    cf.log.warn(1, "crooked", category="art")
    draw.line(Vec2.ZERO, (50, 50), Color.WHITE)
    draw.text((0, -40), "Ça va", Color.WHITE)
    draw.colliders()
    note("text", cf.text.measure("Ça va", cf.text.Style(size=20)))
    note("camera.flat", camera.world_to_screen((10, 20)), camera.screen_to_world(Vec2.ZERO))
    ray = camera.ray((320, 180))
    note("camera.deep", ray.origin, ray.direction, sure(camera.project(ray.at(4))))


def widgets() -> None:
    button = ui.button("Go").spawn()
    ui.focus(button)
    ui.reveal(button)


def controls() -> None:
    cf.input.bind_action("Wave", "Q", "PadNorth")
    cf.input.bind_axis("Lean", "-J", "+L")
    note("input.refused", is_refused(lambda: cf.input.bind_action("Wave", "NoSuchKey")))
    cf.input.set_relative_mouse(False)
    cf.game.set_fullscreen(True)


def sheet() -> None:
    spin = animation.define_sheet("spin", "coin.png", [(0, 0, 8, 8), (4, 6, 10, 12)])
    cf.spawn(cf.Name("Spinner"), cf.Animator(sheet=spin, clip="1"))


def later() -> None:
    """What the calls of two ticks ago have led to."""
    button = cf.named("Go")
    note("ui", ui.focused() == button, ui.hovered() is None, sure(ui.rect(button)).size())
    note("audio.later", audio.volume(audio.Bus.MUSIC), audio.is_paused(), audio.music() is None)
    sprite = cf.named("Spinner")[cf.Sprite]
    note("animation.sheet", sprite.texture == cf.assets.load("coin.png"), sprite.source)
    actions, axes = cf.input.actions(), cf.input.axes()
    note("input.names", actions[0], "+".join(actions[-2:]), axes[0], axes[-1])
    note("input.bound", "+".join(cf.input.action_bindings("Wave")), len(cf.input.axis_bindings("Lean")))
    note("game.fullscreen", cf.game.is_fullscreen())
    cf.game.save_options()
    cf.input.reset_bindings()


def mods() -> None:
    every = cf.mods.list()
    first = every[0]
    note("mods", len(every), first.name, first.version, first.description, first.status == cf.mods.Status.ON)
    cf.mods.set_enabled_here("kinder", True)
    cf.mods.set_enabled("breaker", False)
    cf.mods.refresh()
