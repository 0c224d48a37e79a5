//! Widgets as entities: their layout, input, bindings and look.
//!
//! A widget is an entity with one of the components in [`types`]. Nothing about their places is kept: a tree is laid
//! out anew from the world for each tick's input, and for each picture. So saves, reloads and swaps need no code here,
//! and a click meets what was last drawn. What does last, such as the focus, is in [`Ui`].
//!
//! Text is shaped, and shapes are drawn, by `caffeine-graphics`. This crate is internal to Caffeine.
//!
//! ```no_run
//! # use caffeine_input::{Input, Taker};
//! # use caffeine_ui::{Sources, types::Button};
//! # fn tick(world: &mut caffeine_ecs::World, input: &mut Input, sources: Sources<'_>) {
//! world.spawn(Button { text: "Play".into(), ..Button::default() });
//! input.tick_with(|taker, seen, claim| {
//!     if taker == Taker::Ui {
//!         caffeine_ui::begin_tick(world, sources, Some((seen, claim)), false);
//!     }
//! });
//! caffeine_ui::update(world, sources);
//! # }
//! ```

#![forbid(unsafe_code)]

mod binding;
mod complaints;
mod components;
mod fades;
mod hearing;
mod layout;
mod owner;
mod paint;
mod state;
mod system;
mod tree;
mod turn;

pub use binding::{check_binding, check_targets};
pub use hearing::WidgetEvent;
pub use paint::UiPainter;
pub use state::{Ui, Wish};
pub use system::update;
pub use turn::begin_tick;

/// The components, the resource and the events.
pub mod types {
    pub use crate::components::{events::*, placement::*, style::*, widgets::*};
}

/// What a scene's widgets draw on besides its world.
#[derive(Clone, Copy)]
pub struct Sources<'a> {
    /// For fonts and images.
    pub assets: &'a caffeine_assets::Assets,
    /// With the mods that are on in the scene.
    pub library: &'a caffeine_package::Library,
}

/// Makes this crate's types and data known to a world.
pub fn register(world: &mut caffeine_ecs::World) {
    use types::*;
    macro_rules! register {
        ($($type:ty),*) => { $(world.register::<$type>();)* };
    }
    register!(Canvas, Panel, Row, Column, ScrollList, Label, UIImage, ProgressBar, Button, Checkbox, Slider, TextField);
    register!(UIWidget, RectTransform, UIStyle, UIBinding, UITheme);
    register!(OnClick, OnHover, OnFocus, OnValueChanged, OnSubmit);
    world.host_mut::<Ui>();
    world.host_mut::<tree::Allowances>();
}
