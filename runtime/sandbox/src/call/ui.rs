//! The focus, and the places of widgets.

use super::changes::Changes;
use super::{Call, Scope, scope};
use caffeine_package::Subsystem;
use caffeine_scene::{Deed, Whose};
use caffeine_schema::{Data, Entity, Rect};
use caffeine_ui::types::{OnFocus, OnHover, RectTransform, UIWidget};
use caffeine_ui::{Ui, Wish};
use wasmtime::Result;

impl Scope {
    fn ui(&self) -> Option<&Ui> {
        self.world().host()
    }
}

impl Changes {
    /// Asking for a widget to be focused or scrolled to counts as writing its `UIWidget`.
    fn admit_wish(&self, scope: &Scope, widget: Entity) -> Result<()> {
        let id = scope.world().types().of::<UIWidget>();
        id.map_or(Ok(()), |id| scope.admit(Deed::Write(id, self.whose(scope, widget))))
    }

    /// A widget, if it is the guest's own or the guest may receive the event `E` about it.
    fn if_heard<E: Data>(&self, scope: &Scope, widget: Option<Entity>) -> Entity {
        let (permit, types) = (&scope.links.permit, scope.world().types());
        let may_read = types.of::<E>().is_some_and(|id| permit.may_read(id, Whose::Others, types));
        let is_own = |&widget: &Entity| permit.whose(scope.world().components(widget)) == Whose::Own;
        widget.filter(|widget| may_read || is_own(widget)).unwrap_or_default()
    }
}

impl Call {
    pub(crate) fn wish(&mut self, wish: Wish) -> Result<()> {
        let (scope, changes) = (scope(&self.scope)?, &mut self.changes);
        scope.admit(Deed::Use(Subsystem::Ui))?;
        let widget = wish.widget();
        changes.admit_wish(scope, widget)?;
        changes.charge(scope, 0)?;
        // A mod cannot know who has the focus, so wanting what it may not take away is no fault.
        let holder =
            scope.ui().and_then(|ui| if widget.is_none() { ui.focused() } else { ui.editing().or(ui.wished_focus()) });
        let is_kept = holder.is_some_and(|holder| changes.admit_wish(scope, holder).is_err());
        if !(is_kept && matches!(wish, Wish::Focus(_))) {
            changes.wishes.retain(|earlier| std::mem::discriminant(earlier) != std::mem::discriminant(&wish));
            changes.wishes.push(wish);
        }
        Ok(())
    }

    pub(crate) fn focused(&self) -> Result<Entity> {
        let scope = scope(&self.scope)?;
        let wished = self.changes.wishes.iter().find_map(|wish| match *wish {
            Wish::Focus(widget) => Some(widget),
            _ => None,
        });
        Ok(wished.unwrap_or_else(|| self.changes.if_heard::<OnFocus>(scope, scope.ui().and_then(Ui::focused))))
    }

    pub(crate) fn hovered(&self) -> Result<Entity> {
        let scope = scope(&self.scope)?;
        Ok(self.changes.if_heard::<OnHover>(scope, scope.ui().and_then(Ui::hovered)))
    }

    pub(crate) fn widget_rect(&self, widget: Entity) -> Result<Option<Rect>> {
        let scope = scope(&self.scope)?;
        let id = scope.world().types().of::<RectTransform>();
        id.map_or(Ok(()), |id| self.changes.admit_read(scope, widget, id))?;
        Ok(scope.ui().filter(|_| scope.world().contains(widget)).and_then(|ui| ui.rect(widget)))
    }
}
