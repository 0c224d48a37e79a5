//! Finds a way through the game without a scratch, knowing nothing of its levels.
//!
//! From each place where the hero has stood, it tries a few moves in the real game, going back by saved games. It goes on
//! from the place that is nearest to the cup, and turns to others as tries there fail.

use super::session::Session;
use caffeine::glam::{IVec2, Vec2};
use caffeine::input::Key;
use caffeine::physics::{Filter, Space};
use caffeine::types::Collider2D;
use std::collections::{HashMap, HashSet, VecDeque};
use std::fmt::Write;
use std::ops::Range;

const KEYS: [(Key, &str); 4] = [(Key::LEFT, "Left"), (Key::RIGHT, "Right"), (Key::DOWN, "Down"), (Key::SPACE, "Space")];
const TILE: f32 = 16.0;
/// The tries at one tile that count as much as being a tile further from the cup.
const PATIENCE: u32 = 20;
const MOST_TRIES: u32 = 20_000;

/// Which of [`KEYS`] are down in a tick.
type Held = [bool; 4];

/// The ticks in which each of [`KEYS`] is down. It lasts for `least` ticks, and then until the hero stands.
struct Move {
    keys: [Range<u32>; 4],
    least: u32,
}

fn moves() -> Vec<Move> {
    const NEVER: Range<u32> = 0..0;
    const ALWAYS: Range<u32> = 0..u32::MAX;
    let steering = [(ALWAYS, 0), (ALWAYS, 24), (0..26, 24), (0..16, 24), (10..36, 24), (0..10, 0)];
    let right = steering.clone().map(|(steer, jump)| Move { keys: [NEVER, steer, NEVER, 0..jump], least: 10 });
    let left = steering.map(|(steer, jump)| Move { keys: [steer, NEVER, NEVER, 0..jump], least: 10 });
    let still = [(NEVER, NEVER), (NEVER, 0..24), (0..2, 0..2)];
    let still = still.map(|(down, jump)| Move { keys: [NEVER, NEVER, down, jump], least: 30 });
    right.into_iter().chain(still).chain(left).collect()
}

/// A moment at which the hero stands.
struct Foothold {
    game: Vec<u8>,
    /// From the start of the level.
    input: Vec<Held>,
    tile: IVec2,
    /// In tiles, from the cup.
    distance: u32,
    moves_tried: usize,
}

/// An input script that plays from the title to the ending.
pub(super) fn write_script() -> String {
    let mut game = Session::open("title");
    let mut script = String::from("# Written by autopilot.rs: see walkthrough.rs.\n1 tap Enter\n");
    game.set_key(Key::ENTER, true);
    game.set_key(Key::ENTER, false);
    let (mut tick, mut scene) = (1, String::from("title"));
    loop {
        tick += game.until(|game| game.stack() != [&scene] && !game.is_changing());
        scene = game.stack()[0].into();
        if scene == "ending" {
            return format!("{script}# It ends at tick {tick}\n");
        }
        writeln!(script, "# {scene}").unwrap();
        let mut before = Held::default();
        for held in search(&mut game) {
            for (index, (_, name)) in KEYS.iter().enumerate().filter(|&(index, _)| held[index] != before[index]) {
                writeln!(script, "{tick} {} {name}", if held[index] { "press" } else { "release" }).unwrap();
            }
            (tick, before) = (tick + 1, held);
        }
    }
}

/// The input that reaches this level's cup. It leaves the game there.
fn search(game: &mut Session) -> Vec<Held> {
    let (distances, moves) = (distances_to_the_cup(game), moves());
    let foothold = |game: &mut Session, input| {
        let tile = tile_at(game.hero());
        Foothold { game: game.save_to_memory(), input, tile, distance: distances[&tile], moves_tried: 0 }
    };
    let mut open = vec![foothold(game, Vec::new())];
    let (mut tries, mut seen) = (HashMap::<IVec2, u32>::new(), HashSet::new());
    for _ in 0..MOST_TRIES {
        open.retain(|from| from.moves_tried < moves.len());
        let cost = |from: &&mut Foothold| from.distance * PATIENCE + tries.get(&from.tile).unwrap_or(&0);
        let Some(from) = open.iter_mut().min_by_key(cost) else { break };
        *tries.entry(from.tile).or_default() += 1;
        from.moves_tried += 1;
        game.load_from_memory(&from.game).unwrap();
        let Some(input) = attempt(game, &moves[from.moves_tried - 1]) else { continue };
        let mut input = [from.input.as_slice(), &input].concat();
        if has_won(game) {
            game.idle(1);
            input.push(Held::default());
            return input;
        }
        // The time counts too, since a platform may have come meanwhile.
        if seen.insert(((game.hero() * 2.0 / TILE).as_ivec2(), input.len() / 30)) {
            open.push(foothold(game, input));
        }
    }
    panic!("{:?}: no way on from the tile {:?}", game.stack(), tries.keys().min_by_key(|&tile| distances[tile]));
}

/// The input of a move, unless it hurts.
fn attempt(game: &mut Session, Move { keys, least }: &Move) -> Option<Vec<Held>> {
    let (hearts, mut input) = (game.hearts(), Vec::<Held>::new());
    for tick in 0..240 {
        let held = keys.each_ref().map(|ticks| ticks.contains(&tick));
        hold(game, input.last().copied().unwrap_or_default(), held);
        input.push(held);
        game.idle(1);
        // The next move could not press Jump while this one held it.
        let is_over = has_won(game) || (tick + 1 >= *least && game.is_on_ground() && !held[3]);
        if is_over || game.hearts() < hearts {
            hold(game, held, Held::default());
            return (game.hearts() >= hearts).then_some(input);
        }
    }
    hold(game, *input.last()?, Held::default());
    None
}

fn hold(game: &mut Session, before: Held, held: Held) {
    for (index, &(key, _)) in KEYS.iter().enumerate().filter(|&(index, _)| held[index] != before[index]) {
        game.set_key(key, held[index]);
    }
}

fn has_won(game: &Session) -> bool {
    game.world().get_json(game.named("Hero"), "platformer.Cheering").is_some()
}

fn tile_at(place: Vec2) -> IVec2 {
    (place / TILE).floor().as_ivec2()
}

/// For each tile that is no wall, the steps to the cup for something that flies.
fn distances_to_the_cup(game: &Session) -> HashMap<IVec2, u32> {
    let space = Space::of(game.world());
    let is_wall = |tile: IVec2| {
        let mut found = Vec::new();
        space.overlap_circle((tile.as_vec2() + 0.5) * TILE, 1.0, Filter::default(), 8, &mut found);
        let mut colliders = found.iter().filter_map(|found| game.world().get::<Collider2D>(found.entity));
        colliders.any(|collider| collider.is_static && !collider.is_one_way)
    };
    let cup = tile_at(game.place_of(game.named("Cup")));
    let (mut distances, mut queue) = (HashMap::from([(cup, 0)]), VecDeque::from([cup]));
    while let Some(tile) = queue.pop_front() {
        for next in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| tile + step) {
            if next.y < 0 && next.abs().max_element() < 512 && !distances.contains_key(&next) && !is_wall(next) {
                distances.insert(next, distances[&tile] + 1);
                queue.push_back(next);
            }
        }
    }
    distances
}
