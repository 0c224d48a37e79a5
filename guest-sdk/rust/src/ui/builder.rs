//! What every widget can be given.

use crate::entity::Parts;
use crate::{Align, Anchor, Asset, Bundle, Color, Column, Component, Entity, Justify, Name, Parent, PointerMode};
use crate::{RectTransform, Resource, Row, UIBinding, UIStyle, UIWidget};
use caffeine_schema::Visitor;
use glam::vec2;

/// A widget whose own component is a `T`, with its children. Nothing exists until it is [spawned](Self::spawn).
#[must_use = "a widget shows once it is spawned"]
pub struct Widget<T> {
    pub(super) own: T,
    name: Option<Name>,
    parent: Option<Parent>,
    flags: Option<UIWidget>,
    place: Option<RectTransform>,
    style: Option<UIStyle>,
    binding: Option<UIBinding>,
    row: Option<Row>,
    column: Option<Column>,
    others: Parts,
    children: Vec<Box<dyn FnOnce(Entity)>>,
}

impl<T: Component> Widget<T> {
    /// Any widget, from its component.
    pub fn new(own: T) -> Self {
        let (others, children) = Default::default();
        Self {
            own,
            name: None,
            parent: None,
            flags: None,
            place: None,
            style: None,
            binding: None,
            row: None,
            column: None,
            others,
            children,
        }
    }

    /// Makes its entity and its children's, and returns its own.
    pub fn spawn(self) -> Entity {
        fn add(parts: &mut Parts, component: Option<impl Component>) {
            component.iter().for_each(|component| parts.component(component));
        }
        let mut parts = self.others;
        add(&mut parts, Some(self.own));
        add(&mut parts, self.name);
        add(&mut parts, self.parent);
        add(&mut parts, self.flags);
        add(&mut parts, self.place);
        add(&mut parts, self.style);
        add(&mut parts, self.binding);
        add(&mut parts, self.row);
        add(&mut parts, self.column);
        let entity = parts.spawn();
        self.children.into_iter().for_each(|spawn_under| spawn_under(entity));
        entity
    }

    /// Gives it a [`Name`], which its events carry.
    pub fn name(mut self, name: &str) -> Self {
        self.name = Some(Name { value: name.into() });
        self
    }

    /// Gives it further components, such as the item that a button stands for.
    pub fn with(mut self, bundle: impl Bundle) -> Self {
        bundle.visit(&mut self.others);
        self
    }

    /// Makes it the last child of an entity.
    pub fn under(mut self, parent: Entity) -> Self {
        self.parent = Some(Parent::of(parent));
        self
    }

    /// Adds a widget inside it.
    pub fn child(mut self, child: Widget<impl Component>) -> Self {
        self.children.push(Box::new(move |parent| _ = child.under(parent).spawn()));
        self
    }

    /// Adds several of one kind.
    pub fn children<C: Component>(self, children: impl IntoIterator<Item = Widget<C>>) -> Self {
        children.into_iter().fold(self, Self::child)
    }

    /// Starts it hidden.
    pub fn hidden(mut self) -> Self {
        self.flags().visible = false;
        self
    }

    /// Whether it, and all in it, answer to input.
    pub fn interactable(mut self, interactable: bool) -> Self {
        self.flags().interactable = interactable;
        self
    }

    /// Has it, or its first control, take the focus while nothing has that.
    pub fn autofocus(mut self) -> Self {
        self.flags().autofocus = true;
        self
    }

    /// Draws it on top, and keeps all else from the mouse and the focus.
    pub fn modal(mut self) -> Self {
        self.flags().modal = true;
        self
    }

    /// Cuts its children off at its edges.
    pub fn clip(mut self) -> Self {
        self.flags().clip = true;
        self
    }

    /// Higher siblings come later, and are drawn over the others.
    pub fn order(mut self, order: i32) -> Self {
        self.flags().sibling_order = order;
        self
    }

    /// Has it take the mouse, or let that through.
    pub fn pointer(mut self, mode: PointerMode) -> Self {
        self.flags().pointer = mode;
        self
    }

    fn flags(&mut self) -> &mut UIWidget {
        self.flags.get_or_insert_default()
    }
}

/// Its place, in pixels with y down.
impl<T: Component> Widget<T> {
    /// Puts its top left corner this far from its parent's.
    pub fn at(self, x: f32, y: f32) -> Self {
        self.anchor(Anchor::TopLeft).offset(x, y)
    }

    /// Takes it out of the flow, and fixes it to a place in its parent.
    pub fn anchor(mut self, anchor: Anchor) -> Self {
        self.place().anchor = anchor;
        self
    }

    /// Moves it from there.
    pub fn offset(mut self, x: f32, y: f32) -> Self {
        self.place().offset = vec2(x, y);
        self
    }

    /// A side of 0 fits its content.
    pub fn size(mut self, width: f32, height: f32) -> Self {
        self.place().size = vec2(width, height);
        self
    }

    /// Sets one side.
    pub fn width(mut self, width: f32) -> Self {
        self.place().size.x = width;
        self
    }

    /// Sets the other.
    pub fn height(mut self, height: f32) -> Self {
        self.place().size.y = height;
        self
    }

    /// It is never smaller.
    pub fn min_size(mut self, width: f32, height: f32) -> Self {
        self.place().min_size = vec2(width, height);
        self
    }

    /// It is never larger. A side of 0 has no limit.
    pub fn max_size(mut self, width: f32, height: f32) -> Self {
        self.place().max_size = vec2(width, height);
        self
    }

    /// Gives it a share of the room that is left in its parent's row or column.
    pub fn grow(mut self, share: f32) -> Self {
        self.place().grow = share;
        self
    }

    /// Puts its children side by side.
    pub fn in_row(mut self, row: Row) -> Self {
        self.row = Some(row);
        self
    }

    /// Puts its children below one another.
    pub fn in_column(mut self, column: Column) -> Self {
        self.column = Some(column);
        self
    }

    fn place(&mut self) -> &mut RectTransform {
        self.place.get_or_insert_default()
    }
}

/// Its look. What is not set comes from the [`UITheme`](crate::UITheme).
impl<T: Component> Widget<T> {
    /// The colour of its box.
    pub fn background(mut self, color: Color) -> Self {
        self.own_style().background_color = color;
        self
    }

    /// The colour of its text, and of all in it.
    pub fn color(mut self, color: Color) -> Self {
        self.own_style().text_color = color;
        self
    }

    /// The colour of what is filled, ticked or primary.
    pub fn accent(mut self, color: Color) -> Self {
        self.own_style().accent_color = color;
        self
    }

    /// The radius of its corners.
    pub fn radius(mut self, pixels: f32) -> Self {
        self.own_style().border_radius = pixels;
        self
    }

    /// The font of its text, and of all in it.
    pub fn font(mut self, font: Asset) -> Self {
        self.own_style().font = font;
        self
    }

    /// The size of that.
    pub fn font_size(mut self, pixels: f32) -> Self {
        self.own_style().font_size = pixels;
        self
    }

    /// Where its text goes, from (0, 0) at the top left to (1, 1).
    pub fn text_alignment(mut self, x: f32, y: f32) -> Self {
        self.own_style().text_alignment = vec2(x, y);
        self
    }

    /// Room inside its edges: left and right, and top and bottom.
    pub fn padding(mut self, x: f32, y: f32) -> Self {
        self.own_style().padding = vec2(x, y);
        self
    }

    /// From 0 to 1, for it and all in it.
    pub fn opacity(mut self, opacity: f32) -> Self {
        self.own_style().opacity = opacity;
        self
    }

    /// The edge of its box.
    pub fn border(mut self, color: Color, pixels: f32) -> Self {
        (self.own_style().border_color, self.own_style().border_width) = (color, pixels);
        self
    }

    /// Replaces all of its style.
    pub fn style(mut self, style: UIStyle) -> Self {
        self.style = Some(style);
        self
    }

    fn own_style(&mut self) -> &mut UIStyle {
        self.style.get_or_insert_default()
    }
}

/// What it shows. A slider, a checkbox or a text field also changes that.
impl<T: Component> Widget<T> {
    /// Binds it to a field of an entity's component, such as `points` or `items[2].count`.
    pub fn bind<C: Component>(mut self, target: Entity, field: &str) -> Self {
        self.binding().target = target;
        self.bind_path(&format!("{}.{field}", C::schema().name))
    }

    /// Binds it to a field of a resource.
    pub fn bind_resource<R: Resource>(self, field: &str) -> Self {
        self.bind_path(&format!("{}.{field}", R::schema().name))
    }

    /// Binds it by name, as in `lander.Fuel.litres`.
    pub fn bind_path(mut self, path: &str) -> Self {
        self.binding().field = path.into();
        self
    }

    /// Takes a bar's or a slider's `max` from another field of the bound type.
    pub fn bind_max(mut self, field: &str) -> Self {
        self.binding().max = field.into();
        self
    }

    /// The text around the bound value, such as `{} / {max}`, `{:.1}`, `{percent}%` or `{time}`.
    pub fn format(mut self, format: &str) -> Self {
        self.binding().format = format.into();
        self
    }

    fn binding(&mut self) -> &mut UIBinding {
        self.binding.get_or_insert_default()
    }
}

macro_rules! flows {
    ($($flow:ty),*) => {$(
        impl Widget<$flow> {
            /// Pixels between its children.
            pub fn gap(mut self, pixels: f32) -> Self {
                self.own.gap = pixels;
                self
            }

            /// Where its children go across it.
            pub fn align(mut self, align: Align) -> Self {
                self.own.align = align;
                self
            }

            /// Where its children go along it.
            pub fn justify(mut self, justify: Justify) -> Self {
                self.own.justify = justify;
                self
            }
        }
    )*};
}
flows!(Row, Column);
