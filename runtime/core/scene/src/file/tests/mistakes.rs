//! Bad scenes. In each, `^` stands before the place that the error must name.

use super::*;

fn assert_refused(marked: &str, message: &str) {
    let before = &marked[..marked.find('^').unwrap()];
    let (line, column) = (before.split('\n').count(), before.rsplit('\n').next().unwrap().chars().count() + 1);
    for text in [marked.replace('^', ""), format!("\u{feff}{}", marked.replace('^', "").replace('\n', "\r\n"))] {
        let mut world = world();
        let before = (world.hash(), world.peek_id(0));
        assert_eq!(load(&mut world, text).unwrap_err().to_string(), format!("s.json:{line}:{column}: {message}"));
        assert_eq!((world.hash(), world.peek_id(0)), before);
    }
}

#[test]
fn in_the_file() {
    for (text, message) in [
        ("^ // nothing", "the file is empty"),
        ("[^NaN, 1]", r#"bad JSON: `NaN` is no number; write "nan", "inf" or "-inf", in quotes"#),
        ("{ ^“version”: 1 }", "bad JSON: `“version”` is no value or key; text goes in straight quotes"),
        (r#"["art^\ship.png"]"#, r"bad JSON: a backslash starts an escape; in a path write `/` or `\\`"),
        ("{ ^version: 1 }", "bad JSON: expected a key in quotes, found `version`"),
        ("[[1]^", "bad JSON: the file ends before its last bracket is closed"),
        ("{} ^{}", "bad JSON: there is more after the end"),
        ("^[]", "expected an object: { … }"),
        ("^{}", "a scene starts with `\"version\": 1`"),
        (r#"{ ^"version": 2, "new": 0 }"#, "the scene is of version 2: update Caffeine to open it"),
        (r#"{ ^"version": "1" }"#, "expected the number 1"),
        (r#"{ "version": ^1e999 }"#, "the number is out of range"),
        (r#"{ "version": 1, ^"version": 1 }"#, "the key `version` is given twice"),
        (r#"{ "version": 1^ "guests": [] }"#, "bad JSON: expected a comma or `}`"),
    ] {
        assert_refused(text, message);
    }
    for (rest, message) in [
        (r#"^"entites": []"#, "unknown key `entites`; did you mean `entities`?"),
        (r#"^"entities": {}"#, "expected an array: [ … ]"),
        (r#""guests": [^"mian"]"#, "caffeine.toml has no guest `mian`; did you mean `main`?"),
        (
            r#""entities": [{}], "resources": { "Focus": { "zoom": 2 }, ^"Thing": {} }"#,
            "`Thing` is no resource: its role is component",
        ),
        (r#""resources": { "game.Score": {}, ^"game.Tally": {} }"#, "the scene is given `game.Score` twice"),
    ] {
        assert_refused(&format!("{{ \"version\": 1,\n /* é */ {rest} }}"), message);
    }
}

fn assert_entity_refused(entity: &str, message: &str) {
    let others = r#"{ "name": "Twin" }, { "name": "Twin", "id": "second" }"#;
    assert_refused(&format!("{{ \"version\": 1, \"entities\": [\n{others},\n  {entity} ] }}"), message);
}

#[test]
fn in_an_entity() {
    for (entity, message) in [
        ("^3", "expected an object: { … }"),
        (r#"{ ^"nmae": "A" }"#, "unknown key `nmae`; did you mean `name`?"),
        (r#"{ ^"name": 3 }"#, "expected text in quotes"),
        (r#"{ ^"name": "a\u0000" }"#, "a name is at most 64 bytes, with no NUL"),
        (r#"{ ^"id": "second" }"#, "another entity has the id \"second\""),
        (r#"{ "name": "A", "components": { ^"Name": {} } }"#, "the entity is given `Name` twice"),
        (r#"{ "components": { ^"Position": {} } }"#, "there is no component `Position`; did you mean `Position2D`?"),
        (r#"{ "components": { ^"Health": {} } }"#, "there is no component `Health`; did you mean `game.Health`?"),
        (r#"{ "components": { ^"Player": true } }"#, "`Player`: expected an object of fields, found true"),
    ] {
        assert_entity_refused(entity, message);
    }
}

#[test]
fn in_a_field() {
    let color = r##".tint`: expected "#rrggbb", "#rrggbbaa" or an array of 3 or 4 numbers, found "#fffff""##;
    for (component, fields, message) in [
        ("Thing", r#"^"lable": 1"#, ".lable`: there is no such field; did you mean `label`?"),
        ("Thing", r#"^"label": "ééé""#, ".label`: the text is 6 bytes, and only 4 fit"),
        ("Thing", r#""pair": [1, ^256]"#, ".pair[1]`: expected a whole number from 0 to 255, found 256"),
        ("Thing", r#""pair": [^0.5, 1]"#, ".pair[0]`: expected a whole number from 0 to 255, found 0.5"),
        ("Thing", r#"^"pair": [1]"#, ".pair`: expected an array of 2 items, found an array of 1"),
        ("Thing", r#"^"friends": [1, 2, 3]"#, ".friends`: expected an array of at most 2 items, found an array of 3"),
        ("Thing", r##"^"tint": "#fffff""##, color),
        ("Thing", r#"^"art": "b.png""#, ".art`: no such file"),
        ("Thing", r#"^"target": 1"#, ".target`: expected the id of an entity, or null, found 1"),
        ("Thing", r#"^"target": "secnd""#, ".target`: no entity has the id or name \"secnd\"; did you mean `second`?"),
        (
            "Thing",
            r#"^"target": "Twin""#,
            ".target`: several entities are named \"Twin\"; give the one that you mean an `id`",
        ),
        ("Position2D", r#"^"x": "1""#, ".x`: expected a number, found \"1\""),
        ("Position2D", r#"^"x": 1e39"#, ".x`: 1e+39 is too large for an f32"),
        ("Collider2D", r#"^"size": {}"#, ".size`: expected an array of 2 numbers, found an object"),
        ("Collider2D", r#"^"is_static": 1"#, ".is_static`: expected true or false, found 1"),
        ("Collider2D", r#"^"shape": "Box""#, ".shape`: there is no case \"Box\"; did you mean `box`?"),
        ("game.Health", r#""points": 1, ^"hp": 2"#, ".hp`: this is an earlier name of `points`, which is given twice"),
    ] {
        let entity = format!(r#"{{ "components": {{ "{component}": {{ {fields} }} }} }}"#);
        assert_entity_refused(&entity, &format!("`{component}{message}"));
    }
}

#[test]
fn a_huge_name_makes_a_short_message() {
    let huge = "x".repeat(10_000);
    for rest in [
        r#""?": 0"#,
        r#""?": 0, "?": 0"#,
        r#""guests": ["?"]"#,
        r#""resources": { "?": {} }"#,
        r#""resources": { "Focus": { "?": 0 } }"#,
        r#""resources": { "Focus": { "on": "?" } }"#,
        r#""entities": [{ "id": "?" }, { "id": "?" }]"#,
        r#""entities": [{ "components": { "Collider2D": { "shape": "?" } } }]"#,
    ] {
        let problem = load(&mut world(), format!("{{ \"version\": 1, {} }}", rest.replace('?', &huge))).unwrap_err();
        assert!(problem.message.len() < 300, "{rest}");
    }
}

#[test]
fn deep_nesting_is_refused_on_a_small_stack() {
    let check = || {
        for (open, close) in [("[", "]"), ("{\"a\":", "}")] {
            let refusal = |depth| {
                let nested = format!("{}0{}", open.repeat(depth), close.repeat(depth));
                load(&mut world(), format!("{{ \"version\": 1, \"guests\": [{nested}] }}")).unwrap_err().message
            };
            let too_deep = "bad JSON: brackets nest at most 64 deep";
            assert_eq!(refusal(100_000), too_deep);
            assert_eq!(refusal(63), too_deep);
            assert_eq!(refusal(62), "expected text in quotes");
        }
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(check).unwrap().join().unwrap();
}
