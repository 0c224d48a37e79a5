//! Scenes, stores and saved games.

use caffeine_sdk::prelude::*;
use caffeine_sdk::scenes::Change;
use caffeine_sdk::store::Store;

pub fn obey(words: &[&str]) -> Option<String> {
    match *words {
        ["switch", path, ref rest @ ..] => show(scenes::switch(path), rest),
        ["switch-with", path, value, ref rest @ ..] => show(scenes::switch_with(path, value), rest),
        ["switch-all", path, ref rest @ ..] => show(scenes::switch_all(path), rest),
        ["push", path, value, ref rest @ ..] => show(scenes::push_with(path, value), rest),
        ["over", path, ref rest @ ..] => show(scenes::push_over(path), rest),
        ["pop", value, ref rest @ ..] => show(scenes::pop_with(value), rest),
        ["load", slot, ref rest @ ..] => show(saves::load(slot), rest),
        ["ahead", path] => scenes::preload(path),
        ["ahead-now", path] => scenes::preload_now(path),
        ["forget", path] => scenes::drop_preload(path),
        ["scale", scale] => scenes::set_time_scale(scale.parse().unwrap()),
        ["save", slot] => saves::save(slot),
        ["save", slot, summary] => saves::save_with(slot, summary),
        ["delete", slot] => saves::delete(slot),
        ["set", which, key, value] => store(which).set(key, value),
        ["unset", which, key] => store(which).remove(key),
        ["swap", guest, file] => game::swap(guest, file),
        ["bind", action, key] => input::bind_action(action, &[key]).unwrap(),
        _ => return tell(words),
    }
    Some(String::new())
}

fn tell(words: &[&str]) -> Option<String> {
    Some(match *words {
        ["stack"] => scenes::stack().join(" "),
        ["phase"] => format!("{:?} {}", scenes::phase(), scenes::change_progress()),
        ["ready", path] => format!("{:?} {}", scenes::status(path), scenes::progress(path)),
        ["slots"] => format!("{:?}", saves::slots()),
        ["summary", slot] => format!(
            "{:?} {}",
            saves::summary::<String>(slot),
            saves::exists(slot)
        ),
        ["get", which, key] => format!("{:?}", store(which).get::<String>(key)),
        ["keys", which, prefix] => format!("{:?}", store(which).keys(prefix)),
        ["fill", which] => {
            let fill = |index: u32| {
                store(which)
                    .try_set(&index.to_string(), &"x".repeat(1 << 20))
                    .err()
            };
            (0..).find_map(|index| Some(format!("{index} {}", fill(index)?)))?
        }
        ["bound", action] => format!("{:?}", input::action_bindings(action)),
        _ => return None,
    })
}

fn store(which: &str) -> Store {
    if which == "session" {
        store::session()
    } else {
        store::persistent()
    }
}

fn show(change: Change, words: &[&str]) {
    match *words {
        [] => change,
        ["cut"] => change.cut(),
        ["blocking"] => change.cut().blocking(),
        ["red", seconds] => change.fade(seconds.parse().unwrap(), Color::RED),
        ["left", seconds] => change.slide(seconds.parse().unwrap(), scenes::Direction::Left),
        ["down", seconds] => change.slide(seconds.parse().unwrap(), scenes::Direction::Down),
        ["by", scene] => change.driven_by(scene),
        _ => panic!("no such transition: {words:?}"),
    };
}
