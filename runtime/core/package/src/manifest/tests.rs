use super::*;

const FULL: &str = r##"[package]
name = "low-gravity"
version = "1.2.3"
depends = { platformer = "^0.1" }

[game]
title = "Café ☕"
start = '.\cenas\início.json'
mods = { deny = ["write:platformer.Score"] }

[[guest]]
name = "main"
language = "python"
source = "code"
file = "out/game.wasm"
scenes = ["scenes/level*"]

[[guest]]
name = "prebuilt"

[permissions]
read = ["Position2D"]
write = "RigidBody2D"
use = ["audio", "ui"]

[window]
size = [1_920, 1080.0]
logical_size = [320, 180]
fullscreen = true
resizable = false
vsync = false
frame_cap = 0x90
background = "#FF0033"
filter = "nearest"
msaa = 2
shadow_size = 0

[loop]
tick_rate = 120
max_frame_time = 1
interpolation = false
teleport_distance = 6.4e1
teleport_distance_3d = 2

[limits]
asset_cache_mb = 32
memory_mb = 64
watchdog_seconds = 2

[input]
dead_zone = 0

[input.actions]
Fire = ["Space", "MouseLeft"]
Dash = "LeftShift"

[input.axes]
Zoom = ["-Q", "+E"]
"##;

fn parse(text: &str) -> Result<Manifest, Problem> {
    Manifest::parse("m", text.as_bytes())
}

/// A game whose `rest` starts on line 4, inside `[game]`.
fn game(rest: &str) -> Result<Manifest, Problem> {
    parse(&format!("[package]\nname = 'demo'\n[game]\n{rest}"))
}

fn values(strings: &[Located<String>]) -> Vec<&str> {
    strings.iter().map(|string| string.value.as_str()).collect()
}

fn assert_is_full(manifest: &Manifest) {
    assert_eq!((&*manifest.name, &manifest.version), ("low-gravity", &Version::new(1, 2, 3)));
    assert_eq!(manifest.depends[0].name.value, "platformer");
    assert_eq!(manifest.depends[0].versions.to_string(), "^0.1");
    let game = manifest.game.as_ref().unwrap();
    assert_eq!(game.title, "Café ☕");
    assert_eq!(game.start.as_ref().unwrap().as_str(), "cenas/início.json");
    assert_eq!(values(&game.mods.allow), ["*"]);
    assert_eq!(values(&game.mods.deny), ["write:platformer.Score"]);

    let [main, prebuilt] = &manifest.guests[..] else { panic!("two guests") };
    let source = GuestSource { language: Language::Python, path: "code".parse().unwrap() };
    assert_eq!((&main.source, main.file.as_str()), (&Some(source), "out/game.wasm"));
    assert_eq!(values(&main.scenes), ["scenes/level*"]);
    assert_eq!((&prebuilt.source, prebuilt.file.as_str()), (&None, "build/prebuilt.wasm"));

    assert_eq!(values(manifest.permissions.of(crate::Right::Read)), ["Position2D"]);
    assert_eq!(values(manifest.permissions.of(crate::Right::Write)), ["RigidBody2D"]);
    assert_eq!(values(manifest.permissions.of(crate::Right::Use)), ["audio", "ui"]);
    let window = WindowSettings {
        size: [1920, 1080],
        logical_size: Some([320, 180]),
        fullscreen: true,
        resizable: false,
        vsync: false,
        frame_cap: 144,
        background: [1.0, 0.0, 0.2, 1.0],
        filter: Filter::Nearest,
        msaa: 2,
        shadow_size: 0,
    };
    assert_eq!(manifest.window, window);
    let game_loop = LoopSettings {
        tick_rate: 120,
        max_frame_time: 1.0,
        interpolation: false,
        teleport_distance: 64.0,
        teleport_distance_3d: 2.0,
    };
    assert_eq!(manifest.game_loop, game_loop);
    assert_eq!(
        manifest.limits,
        Limits { memory_mb: 64, watchdog_seconds: 2.0, asset_cache_mb: 32, ..Limits::default() }
    );

    let input = &manifest.input;
    assert_eq!(input.dead_zone, 0.0);
    assert_eq!(input.actions[1].name.value, "Dash");
    assert_eq!(values(&input.axes[0].bindings), ["-Q", "+E"]);
    assert_eq!(manifest.problem(&input.actions[0].bindings[1], "x").to_string(), "m:54:18: x");
}

#[test]
fn every_key_is_read_in_every_encoding() {
    let windows = format!("\u{feff}{}", FULL.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [FULL.into(), windows.into_bytes(), utf16] {
        assert_is_full(&Manifest::parse("m", &bytes).unwrap());
    }
}

#[test]
fn everything_but_names_has_a_default() {
    let manifest = game("[[guest]]\nname = 'main'\nlanguage = 'Rust'").unwrap();
    assert_eq!(manifest.game.unwrap().title, "demo");
    assert_eq!(manifest.guests[0].source.as_ref().unwrap().path.as_str(), "src");
    assert_eq!(manifest.window, WindowSettings::default());
    assert_eq!(manifest.game_loop, LoopSettings::default());
    assert_eq!(manifest.limits, Limits::default());
    assert_eq!(manifest.input, InputSettings::default());
    assert_eq!(game("[loop]\ntick_rate = 2").unwrap().game_loop.max_frame_time, 0.5);
    assert_eq!(parse("package.name = 'a-mod'").unwrap().game, None);
}

#[test]
fn colours_have_several_spellings() {
    for colour in ["'#f03'", "'#ff0033ff'", "[1, 0, 0.2]", "[1, 0, 0.2, 1]"] {
        let manifest = game(&format!("[window]\nbackground = {colour}")).unwrap();
        assert_eq!(manifest.window.background, [1.0, 0.0, 0.2, 1.0]);
    }
}

#[test]
fn every_misspelt_key_is_placed_and_corrected() {
    let mut checked = 0;
    for key in keys::ALL.iter().flat_map(|table| table.keys) {
        let places = FULL.match_indices(key).map(|(start, _)| start).filter(|&start| {
            let after = &FULL[start + key.len()..];
            FULL[..start].ends_with(['\n', '[', ' ', '.']) && after.starts_with([' ', ']'])
        });
        for start in places {
            let mut text = FULL.to_owned();
            text.insert(start + 1, 'q');
            let problem = parse(&text).unwrap_err();
            assert!(problem.message.ends_with(&format!("did you mean `{key}`?")), "{problem}");
            assert_eq!(problem, Problem::new("m", &problem.message).at(&text, start));
            checked += 1;
        }
    }
    assert!(checked >= 40, "{checked}");
}

#[test]
fn a_package_for_a_later_release_says_so_whatever_keys_it_has() {
    let ours = env!("CARGO_PKG_VERSION");
    let needing =
        |version: &str, rest: &str| parse(&format!("[package]\nname = 'demo'\ncaffeine = '{version}'\n{rest}"));
    assert!(needing(ours, "").is_ok() && needing("0.0.1", "").is_ok());
    let refusal = needing("999.0.0", "licence = 'MIT'\n[network]").unwrap_err().to_string();
    assert_eq!(refusal, format!("m:3:12: it needs Caffeine 999.0.0 or later, and this is {ours}: update Caffeine"));
    assert!(needing(ours, "[network]").unwrap_err().message.starts_with("unknown key `network`"));
    assert!(needing("new", "").unwrap_err().message.starts_with("`caffeine` takes three numbers"));
}

#[test]
fn mistakes_name_their_place_and_cause() {
    let cases = [
        ("size = [1, 1]", "4:1: unknown key `size` in [game]; it belongs in [window]"),
        ("title = 5", "4:9: `title` takes text in quotes, not `5`"),
        ("title = \"a\\u0000\"", "4:9: `title` takes one line"),
        ("start = '../x.json'", "4:9: `../x.json` leaves the package"),
        ("start = \"scenes\\new.json\"", "4:9: `scenes\\new.json` has a control character"),
        ("title = 'a'\ntitle = 'b'", "5:1: invalid TOML: duplicate key"),
        ("[guest]\nname = 'a'", "4:1: a guest's table takes two pairs of brackets"),
        ("[[guest]]", "4:1: [[guest]] needs a `name`"),
        ("[[guest]]\nname = 'a.b'", "5:8: `a.b` is not a valid name"),
        ("[[guest]]\nname = 'a'\n[[guest]]\nname = 'A'", "7:8: there is already a guest named `A`"),
        ("[[guest]]\nname = 'a'\nsource = 's'", "6:10: a guest with a `source` needs a `language`"),
        ("[[guest]]\nname = 'a'\nlanguage = 'rsut'", "6:12: unknown language `rsut`; did you mean `rust`?"),
        ("[[guest]]\nname = 'a'\nfile = 'src/lib.rs'", "6:8: `file` takes the path of a .wasm file"),
        (
            "[[guest]]\nname='a'\nlanguage='c'\n[[guest]]\nname='b'\nlanguage='c'\nfile='build/a.wasm'",
            "10:6: another guest is also built into `build/a.wasm`",
        ),
        ("[[window]]", "4:1: `window` takes a table, [window]"),
        ("[window]\nsize = [0, 1]", "5:9: `size` takes a whole number from 1 to 16384, not `0`"),
        ("[window]\nsize = '1280x720'", "5:8: `size` takes a width and a height"),
        ("[window]\nvsync = 'yes'", "5:9: `vsync` takes true or false, not `'yes'`"),
        ("[window]\nbackground = '#éé'", "5:14: `background` takes a colour"),
        ("[window]\nbackground = [255, 0, 0]", "5:15: `background` takes a number from 0 to 1"),
        ("[loop]\ntick_rate = 59.94", "5:13: `tick_rate` takes a whole number"),
        ("[loop]\ntick_rate = 99999999999999999999", "5:13: `tick_rate` takes a whole number"),
        ("[loop]\nmax_frame_time = 0.01", "5:18: `max_frame_time` takes at least one tick (1/60 s)"),
        ("[limits]\nwatchdog_seconds = nan", "5:20: `watchdog_seconds` takes a number from 0.01"),
        ("[input.actions]\nFire = ['A', 1]", "5:14: `Fire` takes text in quotes, not `1`"),
    ];
    for (text, expected) in cases {
        let message = game(text).unwrap_err().to_string();
        assert!(message.starts_with(&format!("m:{expected}")), "{message}");
    }
    let cases = [
        ("", "m: there is no [package] table"),
        ("[package]", "m:1:1: [package] needs a `name`"),
        ("[package]\nname = 'a'\nversion = 1.0", "m:3:11: `version` takes three numbers"),
        ("[package]\nname = 'a'\n[game]\nmods.deny = ['wirte:X']", "m:4:14: `wirte:X` is no permission"),
        ("[package]\nname = 'a'\n[game]\nmods.deny = 'use:save'", "m:4:13: `use:save` is no permission"),
        ("[package]\nname = 'a'\ndepends.b = 'new'", "m:3:13: `new` is not a version range"),
        ("[package]\nname = 'a'\n[limits]", "m:3:1: only a game can set [limits]"),
    ];
    for (text, expected) in cases {
        let message = parse(text).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn a_backslash_in_double_quotes_gets_advice() {
    for path in ["scenes\\menu.json", "scenes\\ui.json"] {
        let problem = game(&format!("start = \"{path}\"")).unwrap_err();
        assert!(problem.message.ends_with("write `/` between folders"), "{problem}");
    }
}

#[test]
fn what_looks_right_and_is_not_gets_advice() {
    for (text, advice) in [
        ("title =\u{a0}'a'", "type it again as a plain one"),
        ("title\u{a0}= 'a'", "type it again as a plain one"),
        ("title = “a”", "type them again as `\"`"),
        ("[input.actions]\nAção = 'A'", "beyond ASCII in quotes"),
        ("[loop]\ntick_rate = '30'", "leave out the quotes"),
        ("[window]\nvsync = 'true'", "leave out the quotes"),
    ] {
        let problem = game(text).unwrap_err();
        assert!(problem.message.ends_with(advice), "{problem}");
    }
}

#[test]
fn names_may_be_in_any_script() {
    let manifest = parse("package.name = 'cafe\u{301}'\n[[guest]]\nname = 'ゲーム'").unwrap();
    assert_eq!((&*manifest.name, manifest.guests[0].file.as_str()), ("caf\u{e9}", "build/ゲーム.wasm"));
    let problem = game("[[guest]]\nname = 'é'\n[[guest]]\nname = 'É'").unwrap_err();
    assert!(problem.message.starts_with("there is already a guest"), "{problem}");
}

#[test]
fn deep_nesting_is_an_error() {
    for opening in ["[", "{a="] {
        let problem = parse(&format!("a = {}", opening.repeat(50_000))).unwrap_err();
        assert!(problem.message.starts_with("invalid TOML"), "{problem}");
    }
}

#[test]
fn a_damaged_manifest_is_refused_or_within_range() {
    let mut rng = fastrand::Rng::with_seed(4);
    let mut accepted = 0;
    for _ in 0..2000 {
        let mut bytes = FULL.as_bytes().to_vec();
        for _ in 0..rng.usize(1..3) {
            let at = rng.usize(..bytes.len());
            let piece = rng.choice(["", "0", "-", "9999", "[", "\"", ".", "\n", "é", "\x1b"]).unwrap();
            bytes.splice(at..at + rng.usize(..2), piece.bytes());
        }
        match Manifest::parse("m", &bytes) {
            Ok(Manifest { window, game_loop, .. }) => {
                accepted += 1;
                assert!(window.size.iter().all(|side| (1..=16_384).contains(side)));
                assert!(game_loop.max_frame_time >= 1.0 / f64::from(game_loop.tick_rate));
            }
            Err(problem) => assert!(problem.line.is_some(), "{problem}"),
        }
    }
    assert!(accepted > 50);
}
