//! Who has the focus.

use std::ops::Range;

use caffeine_schema::Entity;

use super::Turn;
use crate::state::{Editing, Focus, MAX_SUSPENDED};
use crate::tree::Kind;
use crate::types::OnFocus;

impl Turn<'_> {
    pub(super) fn focused(&self) -> Option<usize> {
        self.focusable(self.state.focused())
    }

    fn focusable(&self, entity: Entity) -> Option<usize> {
        self.reachable(entity).filter(|&index| self.tree.is_focusable(index))
    }

    pub(super) fn focusables(&self, among: Range<usize>) -> impl DoubleEndedIterator<Item = usize> + Clone {
        among.filter(|&index| self.tree.is_focusable(index))
    }

    /// The outermost widget that asks for the focus and has this one in it, or is it.
    fn menu_of(&self, index: usize) -> Option<usize> {
        self.tree.line(index).filter(|&above| self.node(above).autofocus || self.node(above).is_modal).last()
    }

    /// Where the focus can go from a control: not out of its menu, or it might be left behind on the HUD.
    pub(super) fn range_of(&self, control: usize) -> Range<usize> {
        let menu = self.menu_of(control).filter(|&menu| menu != control);
        menu.map_or(self.scope.clone(), |menu| self.tree.subtree(menu))
    }

    /// Grants a guest's wish, and finds the focus a new place if it has none or has lost it.
    pub(super) fn settle_focus(&mut self) {
        if self.state.wished_focus.take_if(|wished| wished.is_none()).is_some() {
            self.state.suspended.clear();
            self.set_focus(None);
        }
        let wished = self.state.wished_focus.take().and_then(|wished| self.first_in(self.reachable(wished)?));
        let kept = self.focused();
        if kept.is_none() && self.tree.find(self.state.focused()).is_some() {
            self.suspend();
        }
        let next = wished.or(kept).or_else(|| self.resumed()).or_else(|| self.neighbour()).or_else(|| self.automatic());
        self.set_focus(next);
    }

    /// It still shows, so what keeps the focus from it may pass.
    fn suspend(&mut self) {
        let (entity, suspended) = (self.state.focused(), &mut self.state.suspended);
        if suspended.len() == MAX_SUSPENDED {
            suspended.remove(0);
        }
        suspended.extend(self.state.focus.as_ref().is_some_and(|focus| !focus.is_passing).then_some(entity));
    }

    fn resumed(&mut self) -> Option<usize> {
        let tree = &*self.tree;
        self.state.suspended.retain(|&entity| tree.find(entity).is_some());
        let suspended = self.state.suspended.iter().enumerate().rev();
        let (position, index) = suspended.filter_map(|(position, &it)| Some((position, self.focusable(it)?))).next()?;
        self.state.suspended.truncate(position);
        Some(index)
    }

    /// The control that is nearest to where the focus was, such as the next row of a list.
    fn neighbour(&mut self) -> Option<usize> {
        let lost = self.state.focus.as_ref().filter(|focus| !focus.is_passing)?;
        let distance =
            |&index: &usize| self.node(index).on_screen(self.node(index).rect()).center().distance(lost.place);
        let nearest_in =
            |parent| self.focusables(self.tree.subtree(parent)).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        // When a whole menu has closed, what lies around it is the HUD.
        let [parent, grandparent] = lost.parents.map(|parent| self.reachable(parent));
        let is_menu = |&index: &usize| self.menu_of(index).is_some() || self.node(index).kind == Kind::ScrollList;
        let parent = parent.filter(|index| is_menu(index) || self.node(*index).kind != Kind::Canvas);
        let found = parent.into_iter().chain(grandparent.filter(is_menu)).find_map(nearest_in)?;
        // The focus has moved on for good.
        self.state.suspended.pop_if(|entity| *entity == lost.entity);
        Some(found)
    }

    /// Of several menus, the one on top.
    fn automatic(&self) -> Option<usize> {
        let asks = |&index: &usize| self.node(index).autofocus || self.node(index).is_modal;
        self.scope.clone().rev().filter(asks).find_map(|index| self.first_in(index))
    }

    fn first_in(&self, widget: usize) -> Option<usize> {
        let mut all = self.focusables(self.tree.subtree(widget));
        all.clone().find(|&index| self.node(index).autofocus).or_else(|| all.next())
    }

    pub(super) fn set_focus(&mut self, index: Option<usize>) {
        let (old, entity) = (self.state.focused(), index.map_or(Entity::NONE, |index| self.node(index).entity));
        if old != entity {
            self.tell(old, |name, owner| OnFocus { entity: old, name, owner, gained: false });
            self.tell(entity, |name, owner| OnFocus { entity, name, owner, gained: true });
            let new = Focus {
                entity,
                parents: Default::default(),
                place: Default::default(),
                is_passing: false,
                editing: None,
            };
            self.state.focus = index.map(|_| new);
            index.into_iter().for_each(|index| self.arrive(index));
        }
        if let Some((index, focus)) = index.zip(self.state.focus.as_mut()) {
            let (node, mut above) = (&self.tree.nodes[index], self.tree.line(index).skip(1));
            focus.place = node.on_screen(node.rect()).center();
            focus.parents = [(); 2].map(|()| above.next().map_or(Entity::NONE, |above| self.tree.nodes[above].entity));
            focus.editing.take_if(|_| node.kind != Kind::TextField);
        }
    }

    fn arrive(&mut self, index: usize) {
        self.reveal(index);
        if self.node(index).kind == Kind::TextField {
            self.begin_editing(index);
        }
    }

    /// With all selected, so that typing replaces it.
    pub(super) fn begin_editing(&mut self, field: usize) {
        let editing = Editing { at: self.text_of(field).len(), ..Editing::default() };
        self.state.focus.iter_mut().for_each(|focus| focus.editing = Some(editing.clone()));
        *self.blink = 0.0;
    }

    pub(super) fn end_editing(&mut self) {
        match &mut self.state.focus {
            Some(Focus { is_passing: true, .. }) => self.set_focus(None),
            Some(focus) => focus.editing = None,
            None => {}
        }
    }

    /// A click moves the focus within a menu. It starts none, or a button on the HUD would take the movement keys.
    pub(super) fn focus_by_click(&mut self, clicked: Option<usize>) {
        let clicked = clicked.filter(|&index| self.tree.is_focusable(index));
        let settled = self.focused().filter(|_| self.state.focus.as_ref().is_some_and(|focus| !focus.is_passing));
        let has_menu = clicked.is_some_and(|index| {
            self.menu_of(index).is_some() || settled.is_some_and(|focused| self.range_of(focused).contains(&index))
        });
        match clicked {
            Some(index) if has_menu || self.node(index).kind == Kind::TextField => {
                self.set_focus(Some(index));
                self.state.focus.iter_mut().for_each(|focus| focus.is_passing = !has_menu);
            }
            _ => self.end_editing(),
        }
    }
}
