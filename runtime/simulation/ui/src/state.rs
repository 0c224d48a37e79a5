//! What the UI keeps from tick to tick.

use caffeine_ecs::HostData;
use caffeine_schema::{Entity, Rect};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::fades::Fades;
use crate::tree::{MAX_DEPTH, Tree};

/// Of the widgets that wait to get the focus back.
pub(crate) const MAX_SUSPENDED: usize = 16;

/// A scene's focus, hover and editing, and its widgets as they were laid out when the tick began.
#[derive(Default)]
pub struct Ui {
    pub(crate) state: State,
    pub(crate) tree: Tree,
    /// These two are only seen, and so are not saved.
    pub(crate) fades: Fades,
    /// Seconds since the caret last moved.
    pub(crate) blink: f32,
}

/// What a guest asks of the UI. It is granted as the next tick begins, when new widgets have their places.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Wish {
    /// To focus a control, the first one in a widget, or with [`Entity::NONE`] nothing.
    Focus(Entity),
    /// To scroll the lists around a widget until it shows.
    Reveal(Entity),
}

impl Wish {
    /// The widget that it is about.
    #[doc(hidden)]
    pub fn widget(self) -> Entity {
        let (Self::Focus(widget) | Self::Reveal(widget)) = self;
        widget
    }
}

/// All that decides what input does next.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub(crate) focus: Option<Focus>,
    /// Those that lost the focus to a modal widget or by being turned off, oldest first.
    pub(crate) suspended: Vec<Entity>,
    /// Whether the mouse was used last, so that the focus is not drawn.
    pub(crate) is_pointing: bool,
    pub(crate) hovered: Entity,
    pub(crate) grip: Option<(Entity, Grip)>,
    /// The widget that a key or a gamepad's button holds down.
    pub(crate) pushed: Entity,
    /// With the ticks for which it has been held.
    pub(crate) held: Option<(Way, u32)>,
    pub(crate) glides: Vec<Glide>,
    pub(crate) wished_focus: Option<Entity>,
    pub(crate) wished_reveal: Entity,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Focus {
    pub(crate) entity: Entity,
    /// With its middle on the screen, these say where to go on if it vanishes.
    pub(crate) parents: [Entity; 2],
    pub(crate) place: Vec2,
    /// A field that was clicked while no menu was open gives the keys back when the editing ends.
    pub(crate) is_passing: bool,
    pub(crate) editing: Option<Editing>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Editing {
    pub(crate) at: usize,
    pub(crate) anchor: usize,
    /// How far the text has scrolled.
    pub(crate) shift: f32,
    /// The text of a field that is bound to a number, which `-` or `1.` is not yet.
    pub(crate) draft: Option<String>,
    /// The tick of the last click, for telling a double one.
    pub(crate) clicked: Option<u64>,
    /// Whether the menu's key that led here has been let go, or another pressed. Until then, letters are its repeats.
    pub(crate) takes_letters: bool,
}

/// What the mouse's button is holding.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Grip {
    Press,
    Select,
    /// Where the pointer gives a slider's `min`, and how far on its `max`. They stay as they were at the press, since a
    /// text that shows the value may move the slider, which would change the value again.
    Knob {
        start: f32,
        length: f32,
    },
    /// How far from its start the thumb was taken.
    Thumb(f32),
}

/// A step that repeats while its key is held.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Way {
    Up,
    Down,
    Left,
    Right,
    Tab,
    PageUp,
    PageDown,
}

/// A list on its way to an offset.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Glide {
    pub(crate) list: Entity,
    /// If its offset is any other, a guest has set it, and that ends the glide.
    pub(crate) at: f32,
    pub(crate) to: f32,
}

impl State {
    pub(crate) fn focused(&self) -> Entity {
        self.focus.as_ref().map_or(Entity::NONE, |focus| focus.entity)
    }

    pub(crate) fn editing(&self) -> Option<&Editing> {
        self.focus.as_ref()?.editing.as_ref()
    }

    pub(crate) fn editing_mut(&mut self) -> Option<&mut Editing> {
        self.focus.as_mut()?.editing.as_mut()
    }

    pub(crate) fn draft_of(&self, field: Entity) -> Option<&str> {
        self.editing().filter(|_| self.focused() == field)?.draft.as_deref()
    }

    fn numbers(&self) -> impl Iterator<Item = f32> {
        let grabbed = match self.grip {
            Some((_, Grip::Knob { start, length })) => [start, length],
            Some((_, Grip::Thumb(offset))) => [offset, 0.0],
            _ => [0.0; 2],
        };
        let of_focus = self.focus.iter().flat_map(|focus| focus.place.to_array());
        let of_glides = self.glides.iter().flat_map(|glide| [glide.at, glide.to]);
        of_focus.chain(of_glides).chain(self.editing().map(|editing| editing.shift)).chain(grabbed)
    }
}

impl Ui {
    /// The widget that has the focus, or has been asked to.
    pub fn focused(&self) -> Option<Entity> {
        Some(self.state.wished_focus.unwrap_or(self.state.focused())).filter(|entity| !entity.is_none())
    }

    /// The widget under the pointer.
    pub fn hovered(&self) -> Option<Entity> {
        Some(self.state.hovered).filter(|entity| !entity.is_none())
    }

    /// The text field that is being typed into.
    pub fn editing(&self) -> Option<Entity> {
        self.state.editing().map(|_| self.state.focused())
    }

    /// The widget that a guest has asked the focus for, and that has yet to get it.
    #[doc(hidden)]
    pub fn wished_focus(&self) -> Option<Entity> {
        self.state.wished_focus.filter(|entity| !entity.is_none())
    }

    /// Where a widget is, in pixels of the screen, if it shows. It looks through all that do.
    pub fn rect(&self, widget: Entity) -> Option<Rect> {
        self.tree.find(widget).map(|index| &self.tree.nodes[index]).map(|node| node.on_screen(node.rect()))
    }

    /// The text that a widget shows, if it does.
    pub fn text(&self, widget: Entity) -> Option<&str> {
        self.tree.find(widget).map(|index| self.tree.text(index))
    }

    /// Takes a guest's wish. Of each kind, the last in a tick counts.
    pub fn wish(&mut self, wish: Wish) {
        match wish {
            Wish::Focus(widget) => self.state.wished_focus = Some(widget),
            Wish::Reveal(widget) => self.state.wished_reveal = widget,
        }
    }
}

impl HostData for Ui {
    type Saved = State;
    const NAME: &'static str = "ui";
    const VERSION: u32 = 2;

    /// Version 1 held a slider otherwise. A menu takes the focus again by itself.
    fn upgrade(version: u32, _: &[u8]) -> Result<Self, String> {
        (version == 1).then(Self::default).ok_or_else(|| format!("it has version {version}, and this engine reads 2"))
    }

    fn save(&self) -> Option<State> {
        (self.state != State::default()).then(|| self.state.clone())
    }

    fn load(state: State) -> Result<Self, String> {
        let draft = state.draft_of(state.focused()).unwrap_or_default();
        if state.suspended.len() > MAX_SUSPENDED || state.glides.len() > MAX_DEPTH || draft.len() > 256 {
            return Err("it holds more than the UI ever does".into());
        }
        if !state.numbers().all(f32::is_finite) {
            return Err("it holds a number that is not finite".into());
        }
        Ok(Self { state, ..Self::default() })
    }
}
