//! A game's manifest and a mod's, which have every key between them.

use super::Scratch;
use crate::support::checkout;
use caffeine_package::{Filter, Language, Located, Manifest, ModLimits, Package, Right};
use std::fs;

fn texts(all: &[Located<String>]) -> Vec<&str> {
    all.iter().map(|it| it.value.as_str()).collect()
}

/// Each key of `[limits.mods]` with its value.
fn quotas(limits: &ModLimits) -> Vec<String> {
    let fields = format!("{limits:#?}");
    fields.lines().filter_map(|line| Some(line.trim().strip_suffix(',')?.replace(": ", " = "))).collect()
}

/// Of today's manual.
pub(super) fn assert_have_every_key(release: &Scratch) {
    let written = release.text("keepsake/caffeine.toml") + &release.text("lantern/caffeine.toml");
    let manual = fs::read_to_string(checkout().join("docs/manifest.md")).unwrap();
    let quotas = quotas(&ModLimits::default());
    let keys = manual.lines().filter_map(|row| row.strip_prefix("| `")?.split('`').next());
    let keys = keys.chain(quotas.iter().filter_map(|quota| quota.split(' ').next()));
    let has = |key: &&str| written.contains(&format!("\n{key} = ")) || written.contains(&format!(".{key}]"));
    let lacking = Vec::from_iter(keys.filter(|key| !has(key)));
    assert!(lacking.is_empty(), "give the manifest of the release's keepsake or lantern the keys {lacking:?}");
}

#[test]
fn a_games_manifest_means_what_it_did() {
    for release in Scratch::of_each() {
        let text = release.text("keepsake/caffeine.toml");
        let Manifest { name, version, description, game, guests, window, game_loop, limits, input, .. } =
            Manifest::parse("caffeine.toml", text.as_bytes()).unwrap();
        assert_eq!(
            format!("{name} {version}: {description}"),
            "keepsake 1.2.3: A hall with something of everything in it"
        );
        let game = game.unwrap();
        assert_eq!((game.title.as_str(), game.overlay), ("Café Keepsake", false));
        assert_eq!(
            [game.start, game.theme].map(|it| it.unwrap().to_string()),
            ["scenes/hall.json", "scenes/theme.json"]
        );
        assert_eq!(texts(&game.mods.allow), ["read:*", "write:*", "edit:*", "replace:*", "use:*", "file:*"]);
        assert_eq!([texts(&game.mods.deny), texts(&game.mods.off)], [["use:saves"], ["hats"]]);
        let (guest, source) = (&guests[0], guests[0].source.as_ref().unwrap());
        assert_eq!([&guest.name, guest.file.as_str(), source.path.as_str()], ["main", "main.wasm", "code"]);
        assert_eq!(source.language, Language::C);

        assert_eq!((window.size, window.logical_size, window.frame_cap), ([800, 450], Some([640, 360]), 144));
        assert_eq!([window.fullscreen, window.resizable, window.vsync], [true, false, false]);
        assert_eq!((window.background, window.filter), ([1.0, 0.0, 0.2, 1.0], Filter::Nearest));
        assert_eq!([window.msaa, window.shadow_size], [2, 512]);
        assert_eq!((game_loop.tick_rate, game_loop.max_frame_time, game_loop.interpolation), (50, 0.5, false));
        assert_eq!([game_loop.teleport_distance, game_loop.teleport_distance_3d], [64.0, 2.5]);
        assert_eq!((limits.memory_mb, limits.watchdog_seconds, limits.asset_cache_mb), (64, 600.0, 32));
        assert_eq!([limits.voices, limits.function_kb, limits.functions, limits.code_mb], [24, 512, 20_000, 8]);
        let read = quotas(&limits.mods);
        let written = Vec::from_iter(text.lines().skip_while(|line| *line != "[limits.mods]").skip(1));
        for quota in written.split(|line| line.is_empty()).next().unwrap() {
            assert!(read.iter().any(|it| it == quota), "`{quota}` is not in {read:?}");
        }
        assert_eq!(input.dead_zone, 0.5);
        assert_eq!(texts(&input.actions[0].bindings), ["Q", "MouseRight", "Pad2North"]);
        assert_eq!(texts(&input.axes[0].bindings), ["-Z", "+@Wave", "0.5*PadLeftX"]);
    }
}

#[test]
fn a_mods_manifest_means_what_it_did_also_in_its_zip() {
    for release in Scratch::of_each() {
        for path in ["lantern", "keepsake/mods/lantern.zip"] {
            let package = Package::open(release.path(path)).unwrap();
            let Manifest { name, version, depends, guests, permissions, input, .. } = package.manifest();
            assert_eq!(format!("{name} {version}"), "lantern 0.4.0");
            let depends = depends.iter().map(|it| format!("{} {} {}", it.name.value, it.versions, it.optional));
            assert_eq!(Vec::from_iter(depends), ["keepsake ^1.2 false", "hats ^2 true"]);
            assert_eq!(texts(&guests[0].scenes), ["scenes/hall*"]);
            let asked = [Right::Read, Right::Write, Right::Edit, Right::Replace, Right::Use];
            assert_eq!(
                asked.map(|right| texts(permissions.of(right)).join(" ")),
                ["Position2D", "keepsake.Lamp Sprite Destroy Camera2D", "keepsake.Echo", "camera", "entities ui"]
            );
            assert_eq!((input.actions[0].name.value.as_str(), texts(&input.actions[0].bindings)), ("Light", vec!["L"]));
        }
        let manifest = Manifest::parse("caffeine.toml", &release.read("lantern/caffeine.toml")).unwrap();
        assert_eq!(manifest.dev_game.unwrap().value, "../keepsake");
        // A name in a request or in the policy that no longer fits anything would be a warning.
        let findings = release.run("check keepsake/mods/lantern.zip --game keepsake");
        assert!(findings.contains("patch scenes/hall.json") && !findings.contains("warning"), "{findings}");
    }
}
