use super::*;

/// Each file takes 10 bytes.
fn game(budget: u64) -> (Game, [Asset; 4]) {
    let files = ["a.num", "b.num", "c.num", "d.num"];
    let game = Game::new(&files.map(|file| (file, "10")));
    game.assets.set_budget(budget);
    let assets = files.map(|file| game.assets.know(file).unwrap());
    (game, assets)
}

fn loaded(game: &Game) -> String {
    let is_loaded = |name: &char| game.value(game.assets.know(&format!("{name}.num")).unwrap()).is_some();
    "abcd".chars().filter(is_loaded).collect()
}

#[test]
fn the_budget_comes_from_the_manifest() {
    let game = Game::new(&[]);
    assert_eq!(game.assets.stats().budget_bytes, 256 << 20);
    game.write("caffeine.toml", "[package]\nname = 'demo'\n[game]\n[limits]\nasset_cache_mb = 3");
    assert_eq!(open(&game.folder, &game.pool).stats().budget_bytes, 3 << 20);
}

#[test]
fn what_was_requested_longest_ago_goes_first_whatever_is_drawn() {
    let (game, [a, b, c, d]) = game(30);
    [a, b, c, a].into_iter().for_each(|asset| assert!(game.assets.request_known(asset)));
    game.settle();
    assert!(game.assets.get::<u32>(b).is_some());
    game.assets.request_known(d);
    game.assets.land_all();
    assert_eq!((loaded(&game), game.assets.stats().cached_bytes), ("acd".into(), 30));
    assert_eq!((game.assets.status(b), game.assets.path(b).unwrap().as_str()), (Status::Unloaded, "b.num"));

    assert!(game.assets.handle("b.num").unwrap().1.is_some() && game.assets.handle("a.num").unwrap().1.is_none());
    assert_eq!(game.assets.request("b.num"), Ok(b));
    game.assets.land_all();
    assert_eq!((loaded(&game), game.value(b)), ("abd".into(), Some((10, 2))));
}

#[test]
fn a_release_counts_as_a_use() {
    let (game, [_, b, ..]) = game(20);
    let handle = game.assets.load::<u32>("a.num").unwrap();
    game.assets.request_known(b);
    game.settle();
    drop(handle);
    game.assets.set_budget(10);
    game.assets.land();
    assert_eq!(loaded(&game), "a");
}

#[test]
fn what_is_in_use_stays_with_one_warning() {
    let (game, [a, _, c, _]) = game(15);
    let handles = ["a.num", "b.num"].map(|file| game.assets.load::<u32>(file).unwrap());
    let clone = handles[0].clone();
    game.assets.request_known(c);
    (0..2).for_each(|_| game.settle());
    assert_eq!((game.assets.unload(a), game.assets.collect(), game.assets.reference_count(a)), (false, 0, 2));
    assert_eq!(loaded(&game), "ab");
    assert!(matches!(&complaints()[..], [warning] if warning.contains("`asset_cache_mb`")));

    drop(handles);
    game.assets.land();
    assert_eq!((loaded(&game), clone.is_ready()), ("a".into(), true));
}

#[test]
fn a_new_value_lasts_two_ticks_however_often_loads_land() {
    let (game, [a, ..]) = game(0);
    let mut scene = Counts::new(game.assets.clone());
    let release = game.hold_background();
    game.assets.request_known(a);
    for _ in 0..5 {
        scene.end_tick();
        game.assets.land();
    }
    drop(release);
    let seen = [(); 3].map(|()| {
        scene.end_tick();
        game.settle();
        loaded(&game)
    });
    assert_eq!(seen, ["a", "a", ""]);
}

#[test]
fn unloading_and_collecting_drop_what_is_unused() {
    let (game, [a, b, c, d]) = game(100);
    let _held = game.assets.load::<u32>("d.num").unwrap();
    let missing = game.assets.request("missing").unwrap();
    [a, b].into_iter().for_each(|asset| _ = game.assets.request_known(asset));
    game.assets.land_all();
    game.assets.request_known(c);
    let kinds = [("bytes", 0), ("number", 3)].into();
    let stats =
        Stats { cached_bytes: 30, budget_bytes: 100, loading: 1, failed: 1, misused: 0, loaded: 3, in_use: 1, kinds };
    assert_eq!(game.assets.stats(), stats);

    let generation = game.assets.generation();
    assert_eq!([a, a, d, Asset::NONE].map(|asset| game.assets.unload(asset)), [true, false, false, false]);
    assert!(game.assets.generation() > generation);
    assert_eq!((game.assets.collect(), game.assets.land_all(), loaded(&game)), (1, 1, "cd".into()));

    assert!(game.assets.unload(missing) && game.assets.problem(missing).is_none());
    game.assets.load_now("missing").unwrap();
    assert_eq!((game.assets.status(missing), complaints().len()), (Status::Failed, 1));
}

#[test]
fn unloading_calls_off_a_load_whether_or_not_it_has_run() {
    let (game, [a, b, ..]) = game(100);
    game.assets.request_known(a);
    game.await_background();
    let release = game.hold_background();
    game.assets.request_known(b);
    assert!(game.assets.unload(a) && game.assets.unload(b));
    drop(release);
    assert_eq!((game.assets.land_all(), game.assets.stats().cached_bytes, loaded(&game)), (0, 0, "".into()));
}

#[test]
fn a_handle_may_be_counted_before_it_is_known() {
    let game = Game::new(&[("a.num", "1")]);
    let (asset, _) = game.assets.handle("a.num").unwrap();
    let mut scene = Counts::new(game.assets.clone());
    scene.add(asset);
    scene.end_tick();
    assert_eq!((game.assets.status(asset), game.assets.stats().in_use), (Status::Unloaded, 0));
    game.assets.know("a.num").unwrap();
    assert_eq!((game.assets.status(asset), game.assets.stats().in_use), (Status::Loading, 1));
    drop(scene);
    assert_eq!(game.assets.reference_count(asset), 0);
}

#[test]
fn a_large_value_is_freed_on_the_background_thread() {
    struct Large(mpsc::Sender<String>);
    impl Drop for Large {
        fn drop(&mut self) {
            _ = self.0.send(std::thread::current().name().unwrap().into());
        }
    }
    struct Maker(mpsc::Sender<String>);
    impl Loader for Maker {
        type Output = Large;
        const EXTENSIONS: &'static [&'static str] = &["big"];
        fn load(&self, _: &str, _: &[u8]) -> Result<Large, Problem> {
            Ok(Large(self.0.clone()))
        }
        fn size(_: &Large) -> u64 {
            FREE_IN_BACKGROUND
        }
    }
    let (game, (sender, freed)) = (Game::new(&[("a.big", "")]), mpsc::channel());
    game.assets.register(Maker(sender));
    let asset = game.assets.load_now("a.big").unwrap();
    game.save("a.big", "");
    game.assets.land_all();
    assert!(game.assets.unload(asset));
    assert_eq!(freed.iter().take(2).collect::<Vec<_>>(), ["background"; 2]);
}
