//! Widgets, driven as a player would.

mod bindings;
mod focus;
mod hostile;
mod layout;
mod mods;
mod pictures;
mod showcase;
mod sliders;

use crate::support::{Lab, small_game, widgets_folder};
use caffeine::glam::Vec2;
use caffeine::input::{InputScript, InputState};
use caffeine::ui::Ui;
use caffeine::{Entity, Game, GameBuilder, Order, Rect, World};
use serde_json::Value;
use std::sync::{Arc, Mutex};

const EVENTS: [&str; 5] = ["OnClick", "OnHover", "OnFocus", "OnValueChanged", "OnSubmit"];

/// One line of a scene. `parent` may be empty.
fn widget(name: &str, parent: &str, components: &str) -> String {
    let parent = if parent.is_empty() { String::new() } else { format!(r#""parent": "{parent}","#) };
    format!(r#"{{ "name": "{name}", {parent} "components": {{ {} }} }}"#, components.replace('\'', "\""))
}

fn scene(widgets: &[(&str, &str, &str)]) -> String {
    Vec::from_iter(widgets.iter().map(|(name, parent, components)| widget(name, parent, components))).join(",\n")
}

/// Takes the events that widgets have given, each with the name of its type.
type Unread = dyn Fn(&mut World) -> Vec<(&'static str, Value)>;

/// A game, with a player at it.
struct Desk {
    lab: Lab,
    /// What the game saw of the last tick's input.
    seen: Arc<Mutex<Option<InputState>>>,
    unread: Box<Unread>,
    _folder: Option<tempfile::TempDir>,
}

impl Desk {
    /// On a screen of 800 by 600, after a first tick.
    fn new(widgets: &[(&str, &str, &str)]) -> Self {
        let folder = small_game("[window]\nsize = [800, 600]\nbackground = '#000'", &scene(widgets));
        let desk = Self::open(Lab::builder(folder.path()));
        Self { _folder: Some(folder), ..desk }
    }

    fn showcase() -> Self {
        Self::open(Lab::builder(widgets_folder()))
    }

    fn open(builder: GameBuilder) -> Self {
        let seen = Arc::new(Mutex::new(None));
        let shared = seen.clone();
        let look = move |tick: &mut caffeine::Tick<'_>| *shared.lock().unwrap() = Some(tick.input.clone());
        let mut game = builder.system(Order::new("look", i32::MIN).always(), look).open().unwrap();
        let readers = EVENTS.map(|name| {
            let id = game.world().types().find(name).unwrap();
            (name, id, game.world_mut().events_mut().subscribe(id))
        });
        let unread = move |world: &mut World| {
            let mut all = Vec::new();
            for (name, id, reader) in readers {
                let mut found = Vec::new();
                world.events().unread(reader, &mut found);
                let json = |serial| world.types()[id].shape.write_json(world.events().get(id, serial).unwrap(), &());
                all.extend(found.into_iter().map(|(_, serial)| (name, json(serial))));
                world.events_mut().mark_read(reader);
            }
            all
        };
        let mut desk = Self { lab: Lab(game), seen, unread: Box::new(unread), _folder: None };
        desk.wait(1);
        desk
    }

    /// Runs a tick for each part between semicolons, whose commands have commas between them.
    fn act(&mut self, ticks: &str) -> &mut Self {
        for commands in ticks.split(';') {
            push(&mut self.lab, commands);
            self.lab.step().unwrap();
        }
        self
    }

    fn wait(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| self.lab.step().unwrap());
        self
    }

    /// Moves the mouse to fractions of a widget's rectangle, and does `then` in the same tick.
    fn point(&mut self, name: &str, [x, y]: [f32; 2], then: &str) -> &mut Self {
        let at = self.rect(name).min() + self.rect(name).size() * Vec2::new(x, y);
        self.act(&format!("mouse {} {}, {then}", at.x, at.y))
    }

    fn click(&mut self, name: &str) -> &mut Self {
        self.point(name, [0.5, 0.5], "press MouseLeft; release MouseLeft")
    }

    fn ui(&self) -> &Ui {
        self.lab.world().host().unwrap()
    }

    #[track_caller]
    fn entity(&self, name: &str) -> Entity {
        self.lab.world().find(name).unwrap_or_else(|| panic!("there is no `{name}`"))
    }

    fn shows(&self, name: &str) -> bool {
        self.ui().rect(self.entity(name)).is_some()
    }

    #[track_caller]
    fn rect(&self, name: &str) -> Rect {
        self.ui().rect(self.entity(name)).unwrap_or_else(|| panic!("`{name}` does not show"))
    }

    fn text(&self, name: &str) -> &str {
        self.ui().text(self.entity(name)).unwrap()
    }

    /// The name of the widget that has it, or nothing.
    fn focus(&self) -> String {
        let name = self.ui().focused().and_then(|widget| self.lab.world().get::<caffeine::types::Name>(widget));
        name.map(|name| name.value.to_string()).unwrap_or_default()
    }

    /// The names in the events of one type since the last call, which drops those of other types.
    fn heard(&mut self, kind: &str) -> String {
        let events = (self.unread)(self.lab.world_mut()).into_iter().filter(|(name, _)| *name == kind);
        let is_end = |event: &Value| event["entered"] == false || event["gained"] == false;
        let line =
            |event: Value| format!("{}{}", if is_end(&event) { "-" } else { "" }, event["name"].as_str().unwrap());
        Vec::from_iter(events.map(|(_, event)| line(event))).join(" ")
    }

    fn seen(&self) -> InputState {
        self.seen.lock().unwrap().clone().unwrap()
    }

    /// Whether the game saw anything of an action in the last tick.
    fn game_saw(&self, action: &str) -> bool {
        self.seen().action(action).unwrap() != Default::default()
    }

    fn resource(&self, name: &str) -> Value {
        self.lab.world().resource_json(name).unwrap()
    }

    fn edit<T: caffeine::Component + Default>(&mut self, name: &str, change: impl FnOnce(&mut T)) -> &mut Self {
        let entity = self.entity(name);
        let mut value = self.lab.world().get::<T>(entity).copied().unwrap_or_default();
        change(&mut value);
        self.lab.world_mut().insert(entity, value);
        self.wait(1)
    }
}

fn push(game: &mut Game, commands: &str) {
    let lines = commands.split(',').filter(|line| !line.trim().is_empty()).map(|line| format!("0 {line}\n"));
    let script = InputScript::parse("test", String::from_iter(lines).as_bytes()).unwrap();
    script.events_at(0).iter().for_each(|&event| game.push_input(event));
}
