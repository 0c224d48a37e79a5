//! A parallel system that does all that one may.

use crate::script::cued;
use caffeine_sdk::prelude::*;

#[derive(Component, Clone, Copy, Default)]
struct Cell {
    noise: u64,
    parent: Entity,
    neighbours: u64,
}

#[derive(Event, Clone, Copy, Default)]
struct Split {
    child: Entity,
}

#[derive(Resource, Clone, Copy, Default)]
struct History {
    digest: u64,
    splits: u32,
}

pub fn add(app: &mut App) {
    app.system(seed_cells);
    app.system(divide).parallel();
    app.system(record);
}

fn seed_cells() {
    if cued("cells") {
        for _ in 0..20_000 {
            spawn(Cell::default());
        }
    }
}

fn divide(cells: Query<(Entity, &mut Cell)>, everyone: Query<&Cell>) {
    let noise = || {
        let rows = everyone.rows();
        rows.iter().fold(0, |sum, cell| sum ^ cell.noise)
    };
    let before = noise();
    cells.for_each(|(entity, cell)| {
        cell.neighbours = before ^ cell.parent.get::<Cell>().map_or(0, |parent| parent.noise);
        cell.noise = random::bits();
        if random::chance(0.02) {
            let child = spawn(Cell {
                parent: entity,
                ..*cell
            });
            assert!(child.has::<Cell>() && child.try_set(*cell).is_err());
            child.insert(Particle);
            publish(Split { child });
        } else if random::chance(0.02) {
            entity.despawn();
        }
    });
    assert_eq!(noise(), before);
}

fn record(splits: Events<Split>, mut history: ResMut<History>) {
    for split in &splits {
        assert!(split.child.has::<Particle>());
        history.digest = history.digest.rotate_left(7) ^ split.child.to_bits();
        history.splits += 1;
    }
}
