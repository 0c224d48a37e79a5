//! What every widget can be given.

use crate::entity::Parts;
use crate::{
    Bundle, Column, Component, Entity, Name, Parent, PointerMode, RectTransform, Row, UIBinding, UIStyle, UIWidget,
};
use caffeine_schema::Visitor;

/// A widget whose own component is a `T`, with its children. Nothing exists until it is [spawned](Self::spawn).
#[must_use = "a widget shows once it is spawned"]
pub struct Widget<T> {
    pub(super) own: T,
    name: Option<Name>,
    parent: Option<Parent>,
    flags: Option<UIWidget>,
    pub(super) place: Option<RectTransform>,
    pub(super) style: Option<UIStyle>,
    pub(super) binding: Option<UIBinding>,
    pub(super) row: Option<Row>,
    pub(super) column: Option<Column>,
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
