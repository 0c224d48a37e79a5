//! Ticks of a pile and of a gas.

use crate::ours::Ours;
use crate::scene::{RADIUS, Scene, Side};
use crate::{NAMES, compared, quality, sides};
use anyhow::{Result, ensure};
use caffeine_harness::{Case, Pace, Target, Times, race};
use caffeine_scene::{Collider2D, Position2D, RigidBody2D, Velocity2D};
use glam::{Vec2, vec2};

/// A sixth of a second of a scene.
const ROUND: Pace = Pace { turns: 1, warming: 1, timed: 9 };
const ROUNDS_A_SECOND: usize = 6;
/// Those that are timed.
const SECONDS: usize = 10;
/// After those a pile has so many more to settle in, and as many again over which it is to stand still.
const SECONDS_AT_REST: usize = 5;
const COUNTS: [usize; 2] = [1000, 10_000];

type States = Vec<(Vec2, Vec2)>;

/// A side, with what it took for a tick in each round, in milliseconds, and its bodies at the end of each.
struct Run {
    side: Box<dyn Side>,
    times: Vec<Times>,
    states: Vec<States>,
}

impl Run {
    fn time(&self, seconds: usize) -> Times {
        let rounds = &self.times[..seconds * ROUNDS_A_SECOND];
        let fastest = rounds.iter().map(|times| times.fastest).fold(f64::MAX, f64::min);
        Times { fastest, ..Times::of(rounds.iter().map(|times| times.median).collect()) }
    }

    fn penetration(&self, scene: &Scene) -> Times {
        Times::of(self.states.iter().map(|states| quality::penetration(scene, states)).collect())
    }

    fn go_on(&mut self, seconds: usize) -> States {
        (0..seconds * 60).for_each(|_| self.side.step());
        self.side.states()
    }
}

/// `tend` comes after each round.
fn run(scene: &Scene, tend: impl Fn(&mut dyn Side, &States)) -> Result<[Run; 3]> {
    let mut runs = sides(scene).map(|side| Run { side, times: Vec::new(), states: Vec::new() });
    for _ in 0..SECONDS * ROUNDS_A_SECOND {
        let mut steps = runs.each_mut().map(|run| {
            || {
                run.side.step();
                Ok(())
            }
        });
        let times = race(ROUND, 1, steps.each_mut().map(|step| step as _))?;
        for ((run, times), name) in runs.iter_mut().zip(times).zip(NAMES) {
            let states = run.side.states();
            ensure!(quality::is_in_bin(scene, &states), "a body of {name} has left the bin");
            tend(&mut *run.side, &states);
            run.times.push(times.in_ms(1));
            run.states.push(states);
        }
    }
    Ok(runs)
}

fn aiming(name: String, unit: &'static str, ratio: f64, runs: &[Run; 3], figure: impl Fn(&Run) -> Times) -> Case {
    compared(name, unit, runs.each_ref().map(figure)).aiming_at(Target::Ratio(ratio))
}

fn scaling(name: &str, times: &[Times]) -> [Case; 2] {
    let large = Case::new(format!("{name}-scaling"), "ms", times[1]).against("1,000", times[0]);
    let small = Case::new(format!("{name}-budget"), "ms", times[0]);
    [small.aiming_at(Target::AtMost(3.0)), large.aiming_at(Target::Ratio(15.0))]
}

pub fn piles() -> Result<Vec<Case>> {
    let (mut cases, mut times) = (Vec::new(), Vec::new());
    for count in COUNTS {
        let scene = Scene::pile(count);
        let mut runs = run(&scene, |_, _| {})?;
        let rests = runs.each_mut().map(|run| [(); 2].map(|()| run.go_on(SECONDS_AT_REST)));
        let heights = rests.each_ref().map(|[_, last]| quality::height(last));
        ensure!(heights.iter().all(|it| (it / heights[0] - 1.0).abs() < 0.05), "the piles' heights are {heights:?}");
        let drifts =
            rests.map(|[first, last]| Times::one(quality::shift(&first, &last) * 60.0 / SECONDS_AT_REST as f64));
        cases.extend([
            aiming(format!("pile-{count}"), "ms", 0.6, &runs, |run| run.time(SECONDS)),
            compared(format!("pile-{count}-falling"), "ms", runs.each_ref().map(|run| run.time(1))),
            aiming(format!("pile-{count}-penetration"), "px", 1.0, &runs, |run| run.penetration(&scene)),
            compared(format!("pile-{count}-drift"), "px/min", drifts).aiming_at(Target::Ratio(1.0)),
        ]);
        times.push(runs[0].time(SECONDS));
    }
    cases.extend(scaling("pile", &times));
    Ok(cases)
}

pub fn gases() -> Result<Vec<Case>> {
    let (mut cases, mut times) = (Vec::new(), Vec::new());
    for count in COUNTS {
        let scene = Scene::gas(count);
        let start = quality::energy(&Vec::from_iter(scene.bodies.iter().map(|body| (body.at, body.velocity))));
        // The sides lose energy at different rates, and a cold gas is less work.
        let runs = run(&scene, |side, states| side.scale_velocities((start / quality::energy(states)).sqrt() as f32))?;
        // They part ways after a few collisions, so only the first round can be compared. It takes a body 33 pixels.
        let apart = runs.each_ref().map(|run| quality::shift(&run.states[0], &runs[0].states[0]));
        ensure!(
            apart.iter().all(|&it| it < f64::from(2.0 * RADIUS)),
            "the gases' bodies are {apart:?} pixels from ours"
        );
        let drift = |run: &Run| {
            let kept = Times::of(run.states.iter().map(|states| quality::energy(states) / start).collect()).median;
            Times::one((kept.powi(ROUNDS_A_SECOND as i32) - 1.0).abs() * 100.0)
        };
        cases.extend([
            aiming(format!("gas-{count}"), "ms", 0.6, &runs, |run| run.time(SECONDS)),
            aiming(format!("gas-{count}-penetration"), "px", 1.0, &runs, |run| run.penetration(&scene)),
            aiming(format!("gas-{count}-drift"), "%/s", 1.0, &runs, drift),
        ]);
        times.push(runs[0].time(SECONDS));
    }
    cases.extend(scaling("gas", &times));
    Ok(cases)
}

/// A pile that sleeps, alone and then with one body that flies about outside its bin.
pub fn asleep() -> Result<Vec<Case>> {
    let count = COUNTS[1];
    let mut ours = Ours::new(&Scene::pile(count), true);
    let has_slept = (0..60).any(|_| {
        (0..60).for_each(|_| ours.step());
        ours.sleepers() == count
    });
    ensure!(has_slept, "after a minute only {} bodies sleep", ours.sleepers());
    let case = |name: &str, ours: &mut Ours| {
        let mut step = || {
            ours.step();
            Ok(())
        };
        let [times] = race(Pace { turns: 20, ..ROUND }, 1, [&mut step])?;
        ensure!(ours.sleepers() == count, "the pile has woken");
        Ok(Case::new(format!("{name}-{count}"), "ms", times.in_ms(1)))
    };
    let alone = case("asleep", &mut ours)?;
    let (at, velocity) = (Position2D::from(vec2(-9000.0, 0.0)), Velocity2D::from(vec2(-200.0, 0.0)));
    ours.world.spawn((at, velocity, Collider2D::default(), RigidBody2D::default()));
    Ok(vec![alone, case("asleep-but-one", &mut ours)?])
}
