//! Every widget. `scenes/main.json` has most of them, and this builds the rest and answers to all.

use caffeine_sdk::prelude::*;

const ORDERS: u32 = 1000;
const DRINKS: [&str; 7] = [
    "Espresso",
    "Flat white",
    "Café au lait",
    "Cortado",
    "Ελληνικός",
    "Раф",
    "Cold brew",
];

#[derive(Enum, Clone, Copy, Default)]
#[repr(u8)]
enum Difficulty {
    Easy,
    #[default]
    Fair,
    Hard,
}

#[derive(Resource, Clone, Copy)]
struct Settings {
    name: Text<24>,
    volume: f32,
    difficulty: Difficulty,
    hints: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: Text::default(),
            volume: 0.7,
            difficulty: Difficulty::Fair,
            hints: true,
        }
    }
}

#[derive(Component, Clone, Copy, Default)]
struct Health {
    points: u32,
    max: u32,
}

#[derive(Resource, Clone, Copy, Default)]
struct Brew {
    seconds: f32,
}

/// What has happened, and how much of the player's input the game itself has seen.
#[derive(Resource, Clone, Copy, Default)]
struct Journal {
    last: Text<128>,
    jumps: u32,
    attacks: u32,
    walked: f32,
}

/// On a row of the list.
#[derive(Component, Clone, Copy, Default)]
struct Order {
    number: u32,
}

#[derive(Component, Clone, Copy, Default)]
struct Dialog;

guest!(|app| {
    app.on_start(build_orders);
    app.system(treat);
    app.system(choose);
    app.system(reset);
    app.system(note);
    app.system(play);
});

fn build_orders(mut journal: ResMut<Journal>, mut brew: ResMut<Brew>) {
    (journal.last, brew.seconds) = ("Nothing has happened yet.".into(), 24.0);
    let rows = (1..=ORDERS).map(|number| {
        let text = format!("{number}. {}", DRINKS[(number - 1) as usize % DRINKS.len()]);
        ui::button(&text)
            .name(&format!("Order {number}"))
            .flat()
            .selected(number == 2)
            .with(Order { number })
    });
    let cup = ui::image(assets::load("art/cup.png")).size(20.0, 20.0);
    ui::panel()
        .under(find("Panels").expect("the scene has it"))
        .in_column(Column {
            gap: 14.0,
            ..Column::default()
        })
        .width(340.0)
        .grow(1.0)
        .child(ui::heading("A thousand orders"))
        .child(
            ui::list()
                .name("Orders")
                .height(300.0)
                .grow(1.0)
                .children(rows),
        )
        .child(ui::button("Serve").child(cup))
        .spawn();
}

fn treat(clicks: Events<OnClick>, heroes: Query<&mut Health>) {
    if clicks.is_empty() {
        return;
    }
    heroes.for_each(|health| {
        for click in &clicks {
            health.points = match click.name.as_str() {
                "Heal" => (health.points + 12).min(health.max),
                "Hurt" => health.points.saturating_sub(24),
                "Revive" => health.max,
                _ => health.points,
            };
        }
        for (name, is_for_the_living) in [("Heal", true), ("Hurt", true), ("Revive", false)] {
            let button = find(name).expect("the scene has it");
            ui::set_interactable(button, is_for_the_living == (health.points > 0));
        }
    });
}

/// A click on an order selects it, and `Serve` takes that one off the list.
fn choose(clicks: Events<OnClick>, orders: Query<(Entity, &mut Button), With<Order>>) {
    if let Some(chosen) = clicks.iter().find(|click| click.entity.has::<Order>()) {
        orders.for_each(|(order, button)| button.selected = order == chosen.entity);
    }
    if clicks.on("Serve") {
        orders.for_each(|(order, button)| {
            if button.selected {
                order.despawn();
            }
        });
    }
}

fn reset(clicks: Events<OnClick>, dialogs: Query<Entity, With<Dialog>>) {
    if clicks.on("Reset") {
        let answers = [ui::button("Keep them"), ui::button("Reset all").danger()];
        ui::panel()
            .under(find("Screen").expect("the scene has it"))
            .modal()
            .with(Dialog)
            .width(380.0)
            .child(ui::heading("Reset the options?"))
            .child(ui::label(
                "The name, the volume and the difficulty go back to what they were at first.",
            ))
            .child(
                ui::row()
                    .justify(Justify::End)
                    .padding(0.0, 4.0)
                    .children(answers),
            )
            .spawn();
    }
    if clicks.on("Reset all") {
        set_resource(Settings::default());
    }
    if clicks.on("Reset all") || clicks.on("Keep them") || input::action("MenuBack").just_pressed {
        dialogs.for_each(Entity::despawn);
    }
}

fn note(
    hovers: Events<OnHover>,
    clicks: Events<OnClick>,
    changes: Events<OnValueChanged>,
    submits: Events<OnSubmit>,
    mut journal: ResMut<Journal>,
) {
    let hovers = hovers
        .iter()
        .filter(|it| it.entered && it.entity.has::<Button>());
    let news = (hovers.map(|it| format!("Pointed at {}", it.name)))
        .chain(clicks.iter().map(|it| format!("Clicked {}", it.name)))
        .chain(
            changes
                .iter()
                .map(|it| format!("{} is now {}", it.name, it.value)),
        )
        .chain(submits.iter().map(|it| format!("Welcome, {}", it.text)));
    if let Some(last) = news.last() {
        journal.last = last.as_str().into();
    }
}

/// The game behind the widgets, which hears nothing of what they take.
fn play(mut journal: ResMut<Journal>, mut brew: ResMut<Brew>, time: Res<Time>) {
    let edges = |action: input::ButtonState| {
        u32::from(action.just_pressed) + u32::from(action.just_released)
    };
    journal.jumps += edges(input::action("Jump"));
    journal.attacks += edges(input::action("Attack"));
    journal.walked += input::movement().length();
    brew.seconds = (brew.seconds + time.dt) % 60.0;
}
