use fastrand::Rng;
use serde_json::{Value, json};

use super::*;

fn tree(text: &str) -> Result<Node<'_>, Mistake> {
    parse(text, &mut { MAX_VALUES })
}

fn written(node: &Node<'_>) -> String {
    let mut out = Vec::new();
    node.write(&mut out);
    String::from_utf8(out).unwrap()
}

/// With `'` for `"`. The misses follow the result, and an error has its column.
fn patched(file: &str, patches: &[&str]) -> String {
    let texts: Vec<_> = [file].iter().chain(patches).map(|text| text.replace('\'', "\"")).collect();
    let (mut file, mut notes) = (tree(&texts[0]).unwrap(), String::new());
    for text in &texts[1..] {
        match tree(text).and_then(|patch| apply(&file, &patch)) {
            Ok((new, misses)) => {
                file = new;
                notes.extend(misses.iter().map(|miss| format!(" ({})", miss.message)));
            }
            Err(mistake) => return format!("{}: {}", mistake.offset + 1, mistake.message),
        }
    }
    written(&file).replace('"', "'") + &notes
}

fn any_value(random: &mut Rng, depth: u8) -> Value {
    match random.u8(..if depth == 0 { 4 } else { 8 }) {
        0 => Value::Null,
        1 => random.bool().into(),
        2 => json!(random.choice([json!(u64::MAX), json!(-3), json!(0.1), json!(1e300)])),
        3 => random.choice(["", "é\n\"", "\u{1f3ae}\\", "\0"]).into(),
        4 => (0..random.usize(..3)).map(|_| any_value(random, depth - 1)).collect(),
        _ => any_object(random, depth - 1),
    }
}

fn any_object(random: &mut Rng, depth: u8) -> Value {
    let field = |random: &mut Rng| (random.choice(["a", "b", "c", "$d"]).unwrap(), any_value(random, depth));
    (0..random.usize(..4)).map(|_| field(random)).collect()
}

/// The function of RFC 7396, but for an object over a list, which gives nothing.
fn by_the_standard(target: &Value, patch: &Value) -> Option<Value> {
    let Some(changes) = patch.as_object() else { return Some(patch.clone()) };
    let mut fields = Some(target).filter(|it| !it.is_array())?.as_object().cloned().unwrap_or_default();
    for (key, change) in changes {
        match change {
            Value::Null => fields.remove(key),
            _ => fields.insert(key.clone(), by_the_standard(&target[key], change)?),
        };
    }
    Some(fields.into())
}

#[test]
fn merging_follows_the_standard() {
    let (mut random, mut compared) = (Rng::with_seed(1), 0);
    for _ in 0..5000 {
        let (file, patch) = (any_object(&mut random, 3), any_object(&mut random, 3));
        let texts = [&file, &patch].map(Value::to_string);
        let merged = apply(&tree(&texts[0]).unwrap(), &tree(&texts[1]).unwrap());
        if let Some(expected) = by_the_standard(&file, &patch) {
            let merged = written(&merged.unwrap().0);
            assert!(merged.len() <= texts[0].len() + texts[1].len());
            assert_eq!(serde_json::from_str::<Value>(&merged).unwrap(), expected, "{file} {patch}");
            compared += 1;
        }
    }
    assert!(compared > 4000);
}

#[test]
fn what_a_patch_leaves_keeps_its_order_and_its_digits() {
    let file = "// prices\n{ 'z': 1.50, 'big': 123456789012345678901234567890, 'a': { 'x': 1, /* y */ }, }";
    let expected = "{'z':1.50,'big':123456789012345678901234567890,'a':{'x':2},'b':1e3}";
    assert_eq!(patched(file, &["{ 'b': 1e3, 'a': { 'x': 2, }, }"]), expected);
    assert_eq!(patched("{'a':1,'a':2,'b':3}", &["{'a':null}"]), "{'b':3}");
}

#[test]
fn two_mods_edit_one_list() {
    let file = "[{'id':'axe','cost':1},{'name':'bow','cost':2},{'id':7},'rock','rock']";
    let first = "{'$add':[{'id':'gun'}],'$change':{'axe':{'cost':5}},'$remove':['rock']}";
    let second =
        "{'$add':['pin'],'$before':7,'$change':{'axe':{'tags':{'$add':[1]}},'gun':{'cost':9}},'$remove':['bow']}";
    let both = "[{'id':'axe','cost':5,'tags':[1]},'pin',{'id':7},{'id':'gun','cost':9}]";
    assert_eq!(patched(file, &[first, second]), both);
    assert_eq!(patched("[{'k':1},{'k':2}]", &["{'$by':'k','$change':{'2':{'v':0}}}"]), "[{'k':1},{'k':2,'v':0}]");
    let missed = patched("['sword']", &["{'$remove':['swrod'],'$add':[1]}"]);
    assert_eq!(missed, "['sword',1] (the list has no item `swrod`; did you mean `sword`?)");
}

#[test]
fn each_mistake_has_its_place() {
    let deep = "{'a':".repeat(65);
    for (patch, expected) in [
        ("", "1: bad JSON: the file is empty"),
        ("[1]", "1: a patch is an object"),
        ("{'n':1 'l':2}", "7: bad JSON: expected a comma or `}`"),
        ("{'n':1} 2", "9: bad JSON: there is more"),
        ("{'n':1e999}", "6: bad JSON: the number is out of range"),
        ("{'n':'a\tb'}", "6: bad JSON: this text has a line break or a tab"),
        ("{n:1}", "2: bad JSON"),
        ("{'n':1,'n':2}", "8: the key `n` is given twice"),
        ("{'n':{'$add':[]}}", "2: this edits a list, and the file has no list here"),
        ("{'l':{'$ad':[]}}", "7: `$ad` is no way to edit a list; did you mean `$add`?"),
        ("{'l':{'$add':1}}", "7: `$add` takes a list"),
        ("{'l':{'$remove':[{}]}}", "18: expected a name"),
        ("{'l':{'$change':[]}}", "7: `$change` takes the items by their names"),
        ("{'l':{'$change':{'x':1}}}", "18: the list has 2 items `x`"),
        ("{'l':{'$change':{'x':null}}}", "18: name it under `$remove`"),
        (&deep, "321: bad JSON: brackets nest at most 64 deep"),
    ] {
        let found = patched("{'n':0,'l':['x','x']}", &[patch]);
        assert!(found.starts_with(expected), "{patch}: {found}");
    }
    assert!(parse("[1,2]", &mut 3).is_ok() && parse("[1,2]", &mut 2).is_err());
}

#[test]
fn any_text_is_refused_or_is_json() {
    let pieces = [
        "{",
        "}",
        "[",
        "]",
        ",",
        ":",
        "\"a\":",
        "\"$add\":",
        "\"$change\":",
        "\"$remove\":",
        "\"é\"",
        "\"\\ud800\"",
        "\"",
        "1",
        "-",
        "01",
        "1.",
        "null",
        "//\n",
        "/*",
        "é",
        "\\",
    ];
    let (mut random, mut whole, file) = (Rng::with_seed(2), 0, tree(r#"{"a":[1,"é"]}"#).unwrap());
    for _ in 0..100_000 {
        let text: String = (0..random.usize(..7)).map(|_| random.choice(pieces).unwrap()).collect();
        let text = format!("{{\"a\":{text}}}");
        is_scene(&text);
        assert_eq!(validate(&text).is_ok(), tree(&text).is_ok());
        if let Ok((merged, _)) = tree(&text).and_then(|patch| apply(&file, &patch)) {
            assert!(serde_json::from_str::<Value>(&written(&merged)).is_ok(), "{text}");
            whole += 1;
        }
    }
    assert!(whole > 1000);
}

#[test]
fn a_scene_is_told_by_its_keys() {
    let is = |text: &str| is_scene(&text.replace('\'', "\""));
    assert!(is("/**/{'entities':[{'name':'a'}],'version':1}") && is("{'version':1,'entities':[{"));
    assert!(!is("{'version':1,'items':[]}") && !is("{'entities':{'version':1}}") && !is("[{'version':1}]") && !is(""));
}

#[test]
fn overlaps_are_where_the_order_of_mods_decides() {
    for (earlier, later, expected) in [
        ("{'a':{'x':1,'y':2}}", "{'a':{'x':1.0,'y':3,'z':4}}", "a.y"),
        ("{'a':{'x':1},'b':null}", "{'a':null,'b':null}", "a"),
        ("{'a':[{'x':1,'y':2}],'b':[1]}", "{'a':[{'y':2,'x':1}],'b':[2]}", "b"),
        ("{'l':{'$add':[1]},'m':[1]}", "{'l':{'$add':[2]},'m':{'$add':[2]}}", ""),
        ("{'l':{'$add':[1]}}", "{'l':[2]}", "l"),
        (
            "{'$change':{'a':{'x':1},'b':{}},'$remove':['c','d']}",
            "{'$change':{'a':{'x':2},'c':{}},'$remove':['b','d']}",
            "a.x c b",
        ),
    ] {
        let texts = [earlier, later].map(|text| text.replace('\'', "\""));
        let found = overlaps(&tree(&texts[0]).unwrap(), &tree(&texts[1]).unwrap());
        assert_eq!(found.iter().map(|[_, at]| &*at.message).collect::<Vec<_>>().join(" "), expected, "{later}");
    }
}
