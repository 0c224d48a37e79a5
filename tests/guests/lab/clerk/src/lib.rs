//! Makes widgets and listens to them, as the game or, for cues that start with `mod`, as a mod.

use caffeine_sdk::prelude::*;

#[derive(Resource, Clone, Copy, Default)]
#[caffeine(view = "Script")]
struct Script {
    cue: Text<256>,
    answer: Text<1024>,
}

#[state]
#[derive(Default)]
struct Memory {
    is_mod: bool,
    button: Entity,
    heard: Vec<String>,
}

guest!(|app| {
    app.on_start(|mut memory: State<Memory>| {
        let probe = spawn(());
        memory.is_mod = probe.has::<Own>();
        probe.despawn();
    });
    app.system(hear);
    app.system(act);
});

fn hear(
    clicks: Events<OnClick>,
    changes: Events<OnValueChanged>,
    submits: Events<OnSubmit>,
    mut memory: State<Memory>,
) {
    memory
        .heard
        .extend(clicks.iter().map(|it| format!("{}:{}", it.owner, it.name)));
    memory
        .heard
        .extend(changes.iter().map(|it| it.value.to_string()));
    memory
        .heard
        .extend(submits.iter().map(|it| it.text.to_string()));
    memory
        .heard
        .extend(input::first_pressed().filter(|name| name.len() == 1));
}

fn act(mut script: ResMut<Script>, mut memory: State<Memory>) {
    let cue = script.cue;
    if let Some(name) = cue.strip_prefix("both focus ") {
        return ui::focus(if memory.is_mod {
            memory.button
        } else {
            find(name).unwrap()
        });
    }
    if cue.is_empty() || cue.starts_with("mod ") != memory.is_mod {
        return;
    }
    for step in cue.trim_start_matches("mod ").split("; ") {
        let mut answer = |text: String| script.answer = text.as_str().into();
        match step.split(' ').collect::<Vec<_>>()[..] {
            ["button"] => memory.button = ui::button("Mine").spawn(),
            ["modal"] => memory.button = ui::button("Mine").modal().spawn(),
            ["focus"] => ui::focus(memory.button),
            ["unfocus"] => ui::clear_focus(),
            ["focused"] => answer(ui::focused().is_some().to_string()),
            ["rect"] => answer(format!(
                "{:?}",
                ui::rect(memory.button).map(|it| it.center().x)
            )),
            ["heard"] => answer(memory.heard.join(" ")),
            ["bind", field, target] => {
                let binding = UIBinding {
                    target: find(target).unwrap(),
                    field: field.into(),
                    ..UIBinding::default()
                };
                let label = ui::label("unbound").name("Bound").with(binding);
                let slider = ui::slider(0.0..=10.0).name("Knob").with(binding);
                ui::column()
                    .anchor(Anchor::Bottom)
                    .child(label)
                    .child(slider)
                    .spawn();
            }
            ["mixed"] => mixed(),
            ["relabel"] => _ = find("Buy").unwrap().set(Button::default()),
            ["rebind"] => find("Buy").unwrap().insert(UIBinding::default()),
            ["flood"] => (0..50).for_each(|_| _ = ui::panel().spawn()),
            _ => panic!("on cue"),
        }
    }
}

/// Whole components, before and after the methods that set their fields.
fn mixed() {
    let place = RectTransform {
        grow: 2.0,
        size: vec2(1.0, 30.0),
        ..RectTransform::default()
    };
    let own = Button {
        selected: true,
        ..Button::default()
    };
    let button = ui::button("Go")
        .width(90.0)
        .with((place, own, Name::from("Mixed")))
        .anchor_min(0.0, 0.25)
        .anchor_max(1.0, 0.25)
        .pivot(0.5, 1.0)
        .idle_color(Color::RED)
        .hover_color(Color::GREEN)
        .pressed_color(Color::BLUE);
    let bar = ui::progress_bar(3.0, 4.0).min(2.0).name("Bar");
    ui::row()
        .name("Both")
        .gap(7.0)
        .in_row(Row {
            wrap: true,
            ..Row::default()
        })
        .with(UIWidget {
            clip: true,
            ..UIWidget::default()
        })
        .order(3)
        .child(button)
        .child(bar)
        .spawn();
}
