use xxhash_rust::xxh3::xxh3_64;

use super::super::table::News;
use super::*;
use crate::loader::Value;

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
    assert!(matches!(
        assets.table().admit(expected, &"b.num".parse().unwrap(), None),
        Err(RequestError::Collision(..))
    ));
}

#[test]
fn a_load_shows_only_when_it_lands() {
    let game = Game::new(&[("a.NUM", "7")]);
    let release = game.hold_background();
    let asset = game.assets.request("a.NUM").unwrap();
    assert_eq!(game.assets.land(), 0);

    drop(release);
    game.await_background();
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
    let value = |number: u32| Value { data: Arc::new(number), size: 4, kind: "number", needs: Vec::new() };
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

#[test]
fn a_file_without_a_loader_is_bytes() {
    let files = [("a.json", "{}"), ("LICENSE", "free"), ("empty.txt", "")];
    let game = Game::new(&files);
    for (file, text) in files {
        let bytes = game.assets.load_blocking::<Bytes>(file).unwrap().get().unwrap();
        assert_eq!(&bytes[..], text.as_bytes());
    }
    assert_eq!((game.assets.stats().count("bytes"), game.assets.stats().cached_bytes), (3, 6));
}

#[test]
fn a_wrong_kind_is_reported_once_for_each_version() {
    let game = Game::new(&[("a.bmp", "")]);
    let asset = game.assets.request("a.bmp").unwrap();
    let report = || (0..3).for_each(|_| game.assets.report_wrong_kind(asset, "a number"));
    report();
    assert!(complaints().is_empty());
    for _ in 0..2 {
        game.assets.land_all();
        let before = (game.assets.generation(), game.assets.catalog());
        report();
        let expected = "this file loads as bytes, and cannot be used as a number; use one of: .num";
        assert_eq!(complaints(), [format!("{}: {expected}", game.path("a.bmp").display())]);
        assert_eq!((game.assets.status(asset), game.assets.problem(asset)), (Status::Loaded, None));
        assert_eq!((game.assets.generation(), game.assets.catalog()), before);
        game.save("a.bmp", "");
    }
}

#[test]
fn reading_takes_from_memory_or_from_the_disk_and_keeps_nothing() {
    let game = Game::new(&[("a.txt", "old"), ("b.num", "12")]);
    let read = |file: &str, limit| game.assets.read(&file.parse().unwrap(), limit).map(|bytes| bytes.to_vec());
    assert_eq!(read("a.txt", 3).unwrap(), b"old");
    assert_eq!(game.assets.catalog(), Catalog::default());
    let too_large = read("a.txt", 2).unwrap_err();

    ["a.txt", "b.num"].into_iter().for_each(|file| _ = game.assets.load_now(file));
    game.write("a.txt", "new");
    assert_eq!((read("a.txt", 3).unwrap(), read("b.num", 3).unwrap()), (b"old".into(), b"12".into()));
    assert_eq!(read("a.txt", 2), Err(too_large));
    assert!(read("A.txt", 3).unwrap_err().message.contains("there is `a.txt`"));
}

#[test]
fn a_blocking_load_passes_the_queue_and_lands_nothing_else() {
    let game = Game::new(&[("a.num", "1"), ("b.num", "2"), ("c.num", "3"), ("d.num", "4"), ("crash.num", "crash")]);
    let [ended, ended_too] = ["a.num", "d.num"].map(|file| game.assets.request(file).unwrap());
    game.await_background();
    let release = game.hold_background();
    let queued = game.assets.request("b.num").unwrap();
    fs::remove_file(game.path("d.num")).unwrap();

    let [b, c, d, crash] = ["b.num", "c.num", "d.num", "crash.num"].map(|file| game.assets.load_now(file).unwrap());
    assert_eq!([b, c, d].map(|asset| game.value(asset)), [Some((2, 1)), Some((3, 1)), Some((4, 1))]);
    assert_eq!((b, d), (queued, ended_too));
    assert_eq!([ended, crash].map(|asset| game.assets.status(asset)), [Status::Loading, Status::Failed]);

    drop(release);
    assert_eq!(game.assets.land_all(), 1);
    assert_eq!((game.value(ended), game.value(queued)), (Some((1, 1)), Some((2, 1))));
    assert_eq!(complaints().len(), 1);
}

#[test]
fn a_decode_holds_no_lock_and_its_progress_shows_at_landings() {
    struct Slow(Arc<std::sync::Barrier>);
    impl Loader for Slow {
        type Output = ();
        const EXTENSIONS: &'static [&'static str] = &["slow"];
        fn load(&self, _: &str, _: &[u8]) -> Result<(), Problem> {
            (0..2).for_each(|_| _ = self.0.wait());
            Ok(())
        }
    }
    let game = Game::new(&[("a.slow", "a"), ("b.num", "1")]);
    let meeting = Arc::new(std::sync::Barrier::new(2));
    game.assets.register(Slow(meeting.clone()));
    let [slow, missing] = ["a.slow", "missing"].map(|file| game.assets.request(file).unwrap());
    let progress = || [slow, missing].map(|asset| game.assets.progress(asset));

    meeting.wait();
    let before = progress();
    game.assets.load_now("b.num").unwrap();
    let during = (game.assets.collect(), game.assets.land(), progress());
    meeting.wait();
    assert_eq!((before, during), ([0.0, 0.0], (1, 0, [0.5, 0.0])));

    game.await_background();
    assert_eq!(progress(), [0.5, 0.0]);
    game.assets.land();
    assert_eq!(progress(), [1.0, 1.0]);
}

#[test]
fn a_typed_handle_tells_how_its_load_went() {
    let game = Game::new(&[("a.num", "5"), ("b.txt", "")]);
    let _release = game.hold_background();
    let [good, other, missing] = ["a.num", "b.txt", "c.num"].map(|file| game.assets.load::<u32>(file).unwrap());
    let state = |handle: &crate::Handle<u32>| (handle.is_ready(), handle.has_failed(), handle.progress());
    assert_eq!([&good, &other, &missing].map(state), [(false, false, 0.0); 3]);
    assert_eq!(*good.wait().unwrap(), 5);
    assert_eq!(other.wait().unwrap_err().message, "this file does not load as `u32`");
    assert!(missing.wait().unwrap_err().message.starts_with("no such file"));
    assert_eq!([&good, &other, &missing].map(state), [(true, false, 1.0), (false, true, 1.0), (false, true, 1.0)]);
}
