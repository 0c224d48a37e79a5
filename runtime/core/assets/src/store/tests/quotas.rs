use fastrand::Rng;

use super::mods::assert_complaints;
use super::*;

const MIB: u64 = 1 << 20;

fn limited(limits: &str, files: &[(&str, &str)]) -> Game {
    let game = Game::new(files);
    game.write("caffeine.toml", &format!("[package]\nname = 'demo'\n[game]\n[limits.mods]\n{limits}"));
    Game { assets: open(&game.folder, &game.pool), ..game }
}

#[test]
fn a_mod_past_its_memory_is_refused_until_it_lets_go() {
    let game = limited("asset_mb = 1\nfile_mb = 1", &[("a.num", "9000000")]);
    let large = "x".repeat(MIB as usize + 1);
    let files = [("a.num", "600000"), ("b.num", "600000"), ("replace/demo/a.num", "500000"), ("large.txt", &large)];
    game.switch(&[&game.add("hog", &files)]);
    let first = game.assets.load::<u32>("hog:a.num").unwrap();
    let [second, replaced, _] = ["hog:b.num", "a.num", "hog:large.txt"].map(|file| game.assets.request(file).unwrap());
    game.settle();
    assert_eq!((first.is_ready(), game.value(second), game.value(replaced)), (true, None, Some((9_000_000, 1))));
    assert_complaints(&[
        &["`hog`", "b.num", "`asset_mb`"],
        &["`hog`", "`asset_mb`", "left out"],
        &["`hog`", "`file_mb`"],
    ]);

    let cached = first.asset();
    drop(first);
    game.assets.unload(second);
    game.assets.load_now("hog:b.num").unwrap();
    assert_eq!([cached, second].map(|asset| game.assets.status(asset)), [Status::Unloaded, Status::Loaded]);
}

#[test]
fn what_a_header_promises_is_refused_undecoded() {
    struct Boastful;
    impl Loader for Boastful {
        type Output = ();
        const EXTENSIONS: &'static [&'static str] = &["big"];

        fn foresee(_: &[u8]) -> Option<u64> {
            Some(u64::MAX)
        }

        fn load(&self, file: &str, _: &[u8]) -> Result<(), Problem> {
            Err(Problem::new(file, "decoded"))
        }
    }
    let game = Game::new(&[("a.big", "x")]);
    game.assets.register(Boastful);
    game.switch(&[&game.add("hog", &[("a.big", "x")])]);
    _ = ["hog:a.big", "a.big"].map(|file| game.assets.load_now(file));
    assert_complaints(&[&["`hog`", "`asset_mb`"], &["decoded"]]);
}

#[test]
fn who_gets_the_room_does_not_depend_on_timing() {
    let mut refusals = 0;
    for seed in 0..30 {
        let play = |is_early: bool| {
            let (game, mut random) = (limited("asset_mb = 1", &[]), Rng::with_seed(seed));
            (0..8).for_each(|file| game.write(&format!("mods/hog/{file}.num"), &random.u64(..MIB / 2).to_string()));
            game.switch(&[&game.add("hog", &[])]);
            let all: [_; 8] = std::array::from_fn(|file| game.assets.know(&format!("hog:{file}.num")).unwrap());
            let tick = |_| {
                let gate = (!is_early).then(|| game.hold_background());
                for _ in 0..random.usize(..6) {
                    let file = random.usize(..8);
                    match random.u8(..4) {
                        0 => _ = game.assets.unload(all[file]),
                        1 => _ = game.assets.load_now(&format!("hog:{file}.num")),
                        _ => _ = game.assets.request_known(all[file]),
                    }
                    is_early.then(|| game.await_background());
                }
                drop(gate);
                game.assets.land_all();
                assert!(game.assets.stats().cached_bytes <= MIB);
                all.map(|asset| game.assets.status(asset))
            };
            (0..20).map(tick).collect::<Vec<_>>()
        };
        let seen = play(true);
        assert_eq!(seen, play(false), "seed {seed}");
        refusals += seen.iter().filter(|tick| tick.contains(&Status::Failed)).count();
    }
    assert!(refusals > 50, "{refusals}");
}

#[test]
fn invented_paths_cost_the_game_nothing_and_do_not_flood_the_log() {
    let game = limited("files = 100", &[("old.num", "1")]);
    game.switch(&[&game.add("hog", &[("replace/demo/new.num", "1"), ("replace/demo/old.num", "1")])]);
    let granted = (0..500)
        .filter_map(|file| game.assets.request_or_log(&PackagePath::qualified(&format!("hog:{file}")).unwrap()));
    assert_eq!(granted.count(), 100);
    game.assets.land_all();
    let log = complaints();
    assert!(log.len() == 21 && log[0].contains("`files`") && log[20].contains("`hog`: further problems"), "{log:#?}");
    let is_refused = |result: Result<Asset, _>| matches!(result, Err(RequestError::TooManyOfMod { limit: 100, .. }));
    assert!(is_refused(game.assets.load_now("hog:more")) && is_refused(game.assets.know("new.num")));
    assert!(is_refused(game.assets.handle_for("hog", "more").map(|it| it.0)) && game.assets.know("old.num").is_ok());

    let known = (0..MAX_ASSETS).filter(|file| game.assets.know(&format!("m{}:{file}", file / 100)).is_ok());
    assert_eq!(known.count(), MAX_ASSETS - 100);
    assert!(matches!(game.assets.know("late:a"), Err(RequestError::TooManyOfMods(_))));
    assert_eq!((0..MAX_ASSETS).filter(|file| game.assets.know(&file.to_string()).is_ok()).count(), MAX_ASSETS - 1);
}
