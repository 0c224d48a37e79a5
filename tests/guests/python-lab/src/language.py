"""Python behaves as an author expects."""

import copy
import dataclasses
import datetime
import importlib
import random
import time
from random import gauss

import caffeine as cf
from checking import check, raises

TABLE = random.Random(7).sample(range(100), 3)


@check()
def functions_can_import():
    import difflib
    from xml.etree import ElementTree

    from deep.er import late

    assert late.ANSWER == 42
    assert difflib.get_close_matches("sowrd", ["sword", "shield"]) == ["sword"]
    assert ElementTree.fromstring("<a b='c'/>").get("b") == "c"
    # No build can foresee these.
    assert importlib.import_module("".join(["sh", "lex"])).split("a 'b c'") == ["a", "b c"]
    assert "é".encode("cp437") == b"\x82"
    assert datetime.datetime.strptime("2001-02", "%Y-%m").month == 2
    with raises(ModuleNotFoundError, "numpy"):
        importlib.import_module("numpy")


@check()
def hashes_are_those_of_the_seed_zero():
    assert hash("a") == -468864544


@check(tick=3)
def clocks_tell_simulation_time():
    time.sleep(1000)
    assert [round(clock() * 60) for clock in (time.time, time.monotonic, time.perf_counter)] == [3, 3, 3]
    assert datetime.datetime.now().year == 1970


@check()
def random_numbers_are_drawn():
    assert TABLE == [41, 19, 50]
    print("drew", random.random(), gauss(), random.randint(1, 10**9), cf.random.bits())
    random.seed(7)
    assert random.sample(range(100), 3) == TABLE


@cf.record
class Base:
    level: int = 1

    def describe(self):
        return f"level {self.level}"


@cf.component
class Hero(Base):
    timer: cf.Timer = cf.Timer.once(2)
    motto: str = dataclasses.field(default_factory=lambda: "on")

    def describe(self):
        return f"{super().describe()}!"


@check()
def classes_are_dataclasses():
    hero = Hero(3)
    hero.timer.advance(1)
    assert (hero.describe(), Hero().timer.elapsed) == ("level 3!", 0)
    assert hero == copy.deepcopy(hero) != Hero(3)
    assert dataclasses.asdict(dataclasses.replace(hero, level=4))["level"] == copy.replace(hero, level=4).level == 4
    assert [it.name for it in dataclasses.fields(Hero)] == ["level", "timer", "motto"]
    assert repr(Base()) == "Base(level=1)"
    assert cf.spawn(hero)[Hero] == hero
