use fastrand::Rng;

use super::super::catalog::Listed;
use super::*;

const FILES: usize = 12;

/// A store with one scene, which does random things to it.
struct Run {
    assets: Assets,
    scene: Counts,
    held: Vec<Asset>,
}

impl Run {
    fn new(game: &Game, budget: u64) -> Self {
        let assets = open(&game.folder, &game.pool);
        assets.set_budget(budget);
        Self { scene: Counts::new(assets.clone()), assets, held: Vec::new() }
    }

    /// Returns what a guest could see during it.
    fn tick(&mut self, random: &mut Rng) -> (Vec<Status>, Stats) {
        self.assets.land_all();
        let all = (0..FILES).map(|index| self.assets.handle(&format!("{index}.num")).unwrap().0);
        let seen = (all.map(|asset| self.assets.status(asset)).collect(), self.assets.stats());
        self.audit();
        for _ in 0..random.usize(..3) {
            let file = format!("{}.num", random.usize(..FILES));
            let asset = self.assets.know(&file).unwrap();
            match random.u8(..24) {
                0 => _ = self.assets.collect(),
                1 => _ = self.assets.unload(asset),
                2..4 => _ = self.assets.load_now(&file),
                4..9 => {
                    self.held.push(asset);
                    self.scene.add(asset);
                }
                9..17 if !self.held.is_empty() => self.scene.remove(self.held.remove(random.usize(..self.held.len()))),
                _ => _ = self.assets.request(&file),
            }
        }
        self.scene.end_tick();
        seen
    }

    /// What must hold after a landing.
    fn audit(&self) {
        let stats = self.assets.stats();
        assert!(self.held.iter().all(|&asset| matches!(self.assets.status(asset), Status::Loaded | Status::Failed)));
        assert_eq!(stats.in_use, self.held.iter().collect::<std::collections::BTreeSet<_>>().len());
        let table = self.assets.table();
        let sizes = table.entries.values().filter_map(|entry| Some(entry.value()?.size));
        assert_eq!(stats.cached_bytes, sizes.sum::<u64>());
    }
}

#[test]
fn a_restored_store_goes_on_as_the_saved_one_does() {
    let game = Game::new(&[]);
    (1..FILES).for_each(|index| game.write(&format!("{index}.num"), &index.to_string()));
    let mut evictions = 0;
    for seed in 0..150 {
        let mut random = Rng::with_seed(seed);
        let budget = random.u64(..40);
        let [mut saved, mut restored] = [(); 2].map(|()| Run::new(&game, budget));
        for run in [&mut saved, &mut restored] {
            (0..random.usize(..25)).for_each(|_| _ = run.tick(&mut random));
        }
        saved.scene.end_tick();
        let catalog = saved.assets.catalog();

        restored.assets.restore(&catalog);
        // The loads may land before the saved scene has replaced the running one, or after, or with the next tick.
        let lands_at = random.u8(..3);
        (lands_at == 0).then(|| restored.assets.land_all());
        let mut scene = Counts::new(restored.assets.clone());
        saved.held.iter().for_each(|&asset| scene.add(asset));
        scene.end_tick();
        (restored.scene, restored.held) = (scene, saved.held.clone());
        (lands_at == 1).then(|| restored.assets.land_all());
        assert!(catalog.files.iter().all(|file| restored.assets.table().find(&file.path).is_some()));

        for tick in 0..25 {
            let before = saved.assets.stats().loaded;
            let seen = restored.tick(&mut random.clone());
            assert_eq!(seen, saved.tick(&mut random), "seed {seed}, tick {tick}");
            evictions += usize::from(seen.1.loaded < before);
        }
        saved.held.drain(..).for_each(|asset| saved.scene.remove(asset));
        for _ in 0..3 {
            saved.scene.end_tick();
            saved.assets.land_all();
        }
        assert!(saved.assets.stats().cached_bytes <= budget);
    }
    assert!(evictions > 200, "{evictions}");
}

#[test]
fn a_fresh_store_takes_on_a_catalog_exactly() {
    let game = Game::new(&[("a.num", "1"), ("b.num", "2"), ("c.txt", "")]);
    let assets = ["b.num", "missing", "a.num", "c.txt"].map(|file| game.assets.load_now(file).unwrap());
    game.assets.unload(assets[3]);
    let fresh = open(&game.folder, &game.pool);
    fresh.restore(&game.assets.catalog());
    fresh.land_all();
    assert_eq!(fresh.catalog(), game.assets.catalog());
    let expected = [Status::Loaded, Status::Failed, Status::Loaded, Status::Unloaded];
    assert_eq!(assets.map(|asset| fresh.status(asset)), expected);
}

#[test]
fn a_catalog_may_hold_anything() {
    let game = Game::new(&[("a.num", "1"), ("held.num", "2")]);
    let held = game.assets.load_blocking::<u32>("held.num").unwrap();
    let forgotten = game.assets.know("forgotten").unwrap();
    let listed =
        |path: String, is_wanted| Listed { path, added_by: None, is_wanted, was_in_use: is_wanted, grace: u8::MAX };
    let odd = ["a.num", "./a.num", "", "../a.num", "/a.num", "a\0", &"x".repeat(5000)];
    let many = (0..MAX_ASSETS - 10).map(|index| listed(index.to_string(), false));
    game.assets
        .restore(&Catalog { files: odd.map(|path| listed(path.into(), true)).into_iter().chain(many).collect() });
    game.assets.land_all();
    assert!(game.assets.catalog().files.len() <= MAX_ASSETS);
    assert_eq!((game.assets.stats().loaded, held.is_ready(), game.assets.stats().failed), (2, true, 0));
    assert!(game.assets.path(forgotten).is_some());

    drop(held);
    assert_eq!(game.assets.stats().loaded, 1);
    game.assets.set_budget(0);
    game.settle();
    assert_eq!(game.assets.stats().loaded, 0);

    let full = Catalog { files: (0..MAX_ASSETS).map(|index| listed(format!("other/{index}"), false)).collect() };
    game.assets.restore(&full);
    assert_eq!((game.assets.catalog().files.len(), game.assets.path(forgotten)), (MAX_ASSETS, None));
    assert!(game.assets.know("other/65535").is_ok());
}
