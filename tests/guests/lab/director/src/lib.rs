//! Does what its cue says, and keeps a diary of what it is told. Commands are parted by `;`, and so are their answers.

mod files;
#[path = "../../script.rs"]
mod script;
mod stage;
mod trees;

use caffeine_sdk::prelude::*;
use script::Script;

#[state]
#[derive(Default)]
struct Diary {
    lines: Vec<String>,
}

/// Ticks in which an ordinary system ran, and in which one marked `always` did.
#[derive(Resource, Clone, Copy, Default)]
struct Runs {
    ordinary: u32,
    always: u32,
}

guest!(|app| {
    app.on_start(|mut diary: State<Diary>| {
        let argument: String = scenes::argument().unwrap_or_default();
        let note: String = store::session().get("note").unwrap_or_default();
        diary.lines.push(format!("start({argument},{note})"));
        store::session().set("started", &scenes::current());
        assert!(argument != "fail", "told to fail");
    });
    app.on_resume(|mut diary: State<Diary>| {
        diary.lines.push("resume".into());
        assert!(store::session().keys("fragile").is_empty(), "told to fail");
    });
    app.on_stop(|mut diary: State<Diary>, mut runs: ResMut<Runs>| {
        info!("stopped {}", scenes::current());
        diary.lines.push("stop".into());
        store::session().set("note", &format!("left {}", scenes::current()));
        runs.always = 0;
        if !store::session().keys("autosave").is_empty() {
            saves::save("auto");
        }
    });
    app.system(listen).name("note").always();
    app.system(obey).priority(80).always();
    app.system(|mut runs: ResMut<Runs>| runs.ordinary += 1);
    app.system(|mut runs: ResMut<Runs>| runs.always += 1)
        .always();
    app.system(wipe);
});

fn listen(
    levels: Events<OnLevelLoaded>,
    returns: Events<OnSceneReturned>,
    failures: Events<OnLoadFailed>,
    saves: Events<OnSaved>,
    changes: Events<OnAssetChanged>,
    swaps: Events<OnSwapped>,
    mut diary: State<Diary>,
) {
    let lines = &mut diary.lines;
    lines.extend(levels.iter().map(|it| format!("loaded({})", it.level_name)));
    let value = |it: &OnSceneReturned| it.value::<String>().unwrap_or_default();
    lines.extend(
        returns
            .iter()
            .map(|it| format!("returned({},{})", it.scene, value(it))),
    );
    lines.extend(
        failures
            .iter()
            .map(|it| format!("failed({},{})", it.name, it.cause)),
    );
    lines.extend(
        saves
            .iter()
            .map(|it| format!("saved({},{},{})", it.slot, it.error, it.resumed)),
    );
    lines.extend(
        swaps
            .iter()
            .map(|it| format!("swapped({},{})", it.guest, it.error)),
    );
    lines.extend(changes.iter().map(|it| format!("changed({})", it.path)));
}

fn obey(mut script: ResMut<Script>, mut diary: State<Diary>) {
    let cue = std::mem::take(&mut script.cue);
    let answers: Vec<String> = (cue
        .split(';')
        .map(str::trim)
        .filter(|command| !command.is_empty()))
    .map(
        |command| match &command.split(' ').collect::<Vec<_>>()[..] {
            ["diary"] => std::mem::take(&mut diary.lines).join(" "),
            ["panic"] => panic!("told to panic"),
            ["random"] => random::bits().to_string(),
            words => (stage::obey(words)
                .or_else(|| trees::obey(words))
                .or_else(|| files::obey(words)))
            .unwrap_or_else(|| panic!("no such command: {command}")),
        },
    )
    .filter(|answer| !answer.is_empty())
    .collect();
    script.answer = answers.join("; ").as_str().into();
}

/// Drives a transition: a curtain comes down in 10 ticks, and goes on down in 10 more.
fn wipe(curtains: Query<&mut Position2D, With<Enemy>>) {
    curtains.for_each(|curtain| {
        if curtain.y > 0.0 || scenes::phase() == scenes::Phase::Revealing {
            curtain.y -= 10.0;
        }
        if curtain.y == 0.0 {
            scenes::proceed();
        } else if curtain.y == -100.0 {
            scenes::finish();
        }
    });
}
