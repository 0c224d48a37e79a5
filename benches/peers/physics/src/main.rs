//! Physics beside `rapier2d` and Box2D v3, each on one thread. Arguments, if any, name the parts to run.

mod box2d;
mod crowd;
mod ours;
mod quality;
mod rapier;
mod rays;
mod scene;
mod steps;

use anyhow::{Result, ensure};
use caffeine_harness::{Case, Times};
use scene::{Scene, Side};

const NAMES: [&str; 3] = ["caffeine", "rapier2d", "box2d"];

type Part = (&'static str, fn() -> Result<Vec<Case>>);

const PARTS: [Part; 5] = [
    ("pile", steps::piles),
    ("gas", steps::gases),
    ("raycasts", rays::cases),
    ("asleep", steps::asleep),
    ("crowd", crowd::cases),
];

fn sides(scene: &Scene) -> [Box<dyn Side>; 3] {
    [Box::new(ours::Ours::new(scene, false)), Box::new(rapier::Rapier::new(scene)), Box::new(box2d::Box2d::new(scene))]
}

fn compared(name: String, unit: &'static str, [ours, rapier, box2d]: [Times; 3]) -> Case {
    Case::new(name, unit, ours).against(NAMES[1], rapier).against(NAMES[2], box2d)
}

fn main() -> Result<()> {
    let (wanted, known) = (Vec::from_iter(std::env::args().skip(1)), PARTS.map(|(name, _)| name));
    ensure!(wanted.iter().all(|name| known.contains(&&**name)), "the parts are {}", known.join(", "));
    box2d::prepare()?;
    let mut cases = Vec::new();
    for (_, part) in PARTS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|it| it == name)) {
        cases.extend(part()?);
    }
    caffeine_harness::publish("physics", &cases)
}
