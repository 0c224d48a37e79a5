//! What every widget can be given.

use crate::entity::Parts;
use crate::{Bundle, Component, Entity, Name, Parent, PointerMode, UIWidget};
use caffeine_schema::Visitor;
use std::any::Any;
use std::marker::PhantomData;

/// A widget whose own component is a `T`, with its children. Nothing exists until it is [spawned](Self::spawn).
#[must_use = "a widget shows once it is spawned"]
pub struct Widget<T> {
    components: Components,
    /// They wait for the spawn, so that a whole component which is given later does not undo them.
    edits: Vec<Edit>,
    children: Vec<Box<dyn FnOnce(Entity)>>,
    own: PhantomData<T>,
}

type Edit = Box<dyn FnOnce(&mut Components)>;

/// At most one of each type.
#[derive(Default)]
struct Components(Vec<Box<dyn AnyComponent>>);

trait AnyComponent: Any {
    fn add_to(&self, parts: &mut Parts);
}

impl<C: Component> AnyComponent for C {
    fn add_to(&self, parts: &mut Parts) {
        parts.component(self);
    }
}

impl Components {
    fn or_default<C: Component>(&mut self) -> &mut C {
        if !self.0.iter().any(|it| (&**it as &dyn Any).is::<C>()) {
            self.0.push(Box::new(C::default()));
        }
        self.0.iter_mut().find_map(|it| (&mut **it as &mut dyn Any).downcast_mut()).expect("it has been added")
    }
}

impl Visitor for Components {
    fn component<C: Component>(&mut self, value: &C) {
        *self.or_default() = *value;
    }
}

impl<T: Component> Widget<T> {
    /// Any widget, from its component.
    pub fn new(own: T) -> Self {
        let (components, edits, children) = Default::default();
        Self { components, edits, children, own: PhantomData }.with(own)
    }

    /// Makes its entity and its children's, and returns its own.
    pub fn spawn(mut self) -> Entity {
        self.edits.into_iter().for_each(|edit| edit(&mut self.components));
        let mut parts = Parts::default();
        self.components.0.iter().for_each(|component| component.add_to(&mut parts));
        let entity = parts.spawn();
        self.children.into_iter().for_each(|spawn_under| spawn_under(entity));
        entity
    }

    /// Gives it a [`Name`], which its events carry.
    pub fn name(self, name: &str) -> Self {
        let name = Name::from(name);
        self.edit(move |it| *it = name)
    }

    /// Gives it further components, such as the item that a button stands for. It has one of each type: the last that
    /// was given, with what its other methods have set on top, whether they came before or after.
    pub fn with(mut self, bundle: impl Bundle) -> Self {
        bundle.visit(&mut self.components);
        self
    }

    /// Makes it the last child of an entity.
    pub fn under(self, parent: Entity) -> Self {
        self.edit(move |it| *it = Parent::of(parent))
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
    pub fn hidden(self) -> Self {
        self.flags(|it| it.visible = false)
    }

    /// Whether it, and all in it, answer to input.
    pub fn interactable(self, interactable: bool) -> Self {
        self.flags(move |it| it.interactable = interactable)
    }

    /// Has it, or its first control, take the focus while nothing has that.
    pub fn autofocus(self) -> Self {
        self.flags(|it| it.autofocus = true)
    }

    /// Draws it on top, and keeps all else from the mouse and the focus.
    pub fn modal(self) -> Self {
        self.flags(|it| it.modal = true)
    }

    /// Cuts its children off at its edges.
    pub fn clip(self) -> Self {
        self.flags(|it| it.clip = true)
    }

    /// Higher siblings come later, and are drawn over the others.
    pub fn order(self, order: i32) -> Self {
        self.flags(move |it| it.sibling_order = order)
    }

    /// Has it take the mouse, or let that through.
    pub fn pointer(self, mode: PointerMode) -> Self {
        self.flags(move |it| it.pointer = mode)
    }

    fn flags(self, change: impl FnOnce(&mut UIWidget) + 'static) -> Self {
        self.edit(change)
    }

    /// Changes its own component.
    pub(super) fn own(self, change: impl FnOnce(&mut T) + 'static) -> Self {
        self.edit(change)
    }

    /// Changes a component, which it gets if it has none.
    pub(super) fn edit<C: Component>(mut self, change: impl FnOnce(&mut C) + 'static) -> Self {
        self.edits.push(Box::new(|components| change(components.or_default())));
        self
    }
}
