use std::fs;
use std::sync::mpsc;

use super::table::News;
use super::*;
use crate::loader::Value;

struct Numbers;

impl Loader for Numbers {
    type Output = u32;
    const EXTENSIONS: &'static [&'static str] = &["num"];
    const MAX_BYTES: u64 = 8;

    fn load(&self, file: &str, bytes: &[u8]) -> Result<u32, Problem> {
        assert!(bytes != b"crash", "on purpose");
        String::from_utf8_lossy(bytes).parse().map_err(|_| Problem::new(file, "not a number"))
    }
}

struct Game {
    assets: Assets,
    pool: JobPool,
    folder: tempfile::TempDir,
}

impl Game {
    fn new(files: &[(&str, &str)]) -> Self {
        caffeine_diagnostics::set_category_enabled("assets", false);
        let folder = tempfile::tempdir().unwrap();
        let manifest = ("caffeine.toml", "[package]\nname = \"demo\"\nversion = \"0.1.0\"\n");
        files.iter().chain([&manifest]).for_each(|(file, text)| fs::write(folder.path().join(file), text).unwrap());
        let pool = JobPool::new(2);
        let assets = Assets::new(Package::open(folder.path()).unwrap(), pool.clone());
        assets.register(Numbers);
        Self { assets, pool, folder }
    }

    fn save(&self, file: &str, text: &str) {
        fs::write(self.folder.path().join(file), text).unwrap();
        assert!(self.assets.reload(file));
    }

    fn value(&self, asset: Asset) -> Option<(u32, u64)> {
        self.assets.get::<u32>(asset).map(|loaded| (*loaded, loaded.version))
    }
}

#[test]
fn a_handle_is_the_hash_of_package_and_normal_path() {
    let Game { assets, .. } = &Game::new(&[]);
    let expected = Asset::from_bits(xxh3_64(b"demo:art/a.num"));
    assert_eq!(assets.status(expected), Status::Unloaded);
    for spelling in ["./art//a.num", "art/a.num", "art\\b\\..\\a.num"] {
        assert_eq!(assets.request(spelling), Ok(expected));
    }
    assert_eq!(assets.path(expected).unwrap().as_str(), "art/a.num");
    assert_eq!(assets.land_all(), 1);
    assert!(matches!(assets.request("../a.num"), Err(RequestError::Path(_))));
    assert!(matches!(assets.table().admit(expected, &"b.num".parse().unwrap()), Err(RequestError::Collision(..))));
}

#[test]
fn a_load_shows_only_when_it_lands() {
    let game = Game::new(&[("a.NUM", "7")]);
    let (release, gate) = mpsc::channel::<()>();
    game.pool.spawn_background(move || gate.recv());
    let asset = game.assets.request("a.NUM").unwrap();
    assert_eq!(game.assets.land(), 0);

    drop(release);
    game.pool.spawn_background(|| ()).wait().unwrap();
    assert_eq!((game.assets.status(asset), game.value(asset), game.assets.generation()), (Status::Loading, None, 0));
    assert_eq!(game.assets.land(), 1);
    assert_eq!((game.assets.status(asset), game.value(asset)), (Status::Loaded, Some((7, 1))));
    assert_eq!(game.assets.generation(), 1);
    assert!(game.assets.get::<String>(asset).is_none());
}

#[test]
fn bad_files_are_states_with_a_cause() {
    let game = Game::new(&[("text.num", "x"), ("long.num", "000000001"), ("crash.num", "crash")]);
    for (file, cause) in [
        ("absent.num", "no such file"),
        ("long.num", "8"),
        ("text.num", "not a number"),
        ("crash.num", "its loader crashed: on purpose"),
    ] {
        let asset = game.assets.request(file).unwrap();
        game.assets.land_all();
        assert_eq!(game.assets.status(asset), Status::Failed);
        let problem = game.assets.problem(asset).unwrap().to_string();
        assert!(problem.split_once(file).is_some_and(|(_, rest)| rest.contains(cause)), "{problem}");
    }
}

#[test]
fn the_same_failure_is_reported_once() {
    let Game { assets, .. } = &Game::new(&[]);
    let asset = assets.request("a.num").unwrap();
    let problem = Problem::new("a.num", "broken");
    let value = |number: u32| Value { data: Arc::new(number), size: 4, kind: "number" };
    let record =
        |number, outcome: Result<u32, _>| assets.change(|table| table.record(asset, number, outcome.map(value)));
    assert_eq!(record(1, Err(problem.clone())), Some(News::Failed(problem.clone())));
    assert_eq!(record(2, Err(problem.clone())), Some(News::Nothing));
    assert_eq!(record(4, Ok(4)), Some(News::Reloaded));
    assert_eq!(record(3, Ok(3)), None);
    assert_eq!(record(5, Err(problem.clone())), Some(News::Kept(problem)));
    assert_eq!(*assets.get::<u32>(asset).unwrap(), 4);
}

#[test]
fn reloads_keep_the_last_good_value() {
    let game = Game::new(&[]);
    assert!(!game.assets.reload("a.num"));
    let asset = game.assets.request("a.num").unwrap();
    game.assets.land_all();

    let mut random = fastrand::Rng::with_seed(1);
    let mut expected = None;
    for number in 0..100 {
        let whole = random.bool();
        game.save("a.num", &if whole { number.to_string() } else { "broken".to_owned() });
        assert_eq!(game.value(asset), expected);
        game.assets.land_all();
        if whole {
            expected = Some((number, expected.map_or(1, |(_, version)| version + 1)));
        }
        assert_eq!(game.value(asset), expected);
        assert_eq!(game.assets.problem(asset).is_none(), whole);
        assert_eq!(game.assets.status(asset), if expected.is_some() { Status::Loaded } else { Status::Failed });
    }
    assert!(game.assets.reload(game.assets.package().root().join("a.num")));
}

#[test]
fn threads_that_request_one_file_share_one_load() {
    let game = Game::new(&[]);
    game.pool.parallel_for(400, 1, |range| {
        for index in range {
            game.assets.request(&format!("{}.num", index % 4)).unwrap();
        }
    });
    assert_eq!(game.assets.land_all(), 4);
}

#[test]
fn the_number_of_assets_is_bounded() {
    let Game { assets, .. } = &Game::new(&[]);
    for index in 0..MAX_ASSETS {
        assets.request(&index.to_string()).unwrap();
    }
    assert!(matches!(assets.request("one-more"), Err(RequestError::TooMany(_))));
    assert!(assets.request("./0").is_ok());
}
