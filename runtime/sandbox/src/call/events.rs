//! Reading, publishing and intercepting events.

use super::changes::EventChange;
use super::{Call, Scope, scope};
use crate::links::{Inbox, View};
use caffeine_ecs::QueueFull;
use caffeine_scene::{Deed, Whose};
use caffeine_schema::Role;
use wasmtime::{Result, ensure, format_err};

impl Scope {
    fn inbox(&self, index: u32) -> Result<(&Inbox, &View)> {
        let inbox =
            self.system()?.inboxes.get(index as usize).ok_or_else(|| format_err!("the system has no inbox {index}"))?;
        Ok((inbox, &self.links.views[inbox.view as usize]))
    }

    fn event(&self, view: &View, serial: u64) -> &[u8] {
        self.world().events().get(view.id, serial).expect("nothing changes the world's events during a call")
    }

    fn event_to_intercept(&self, inbox: u32, index: u32) -> Result<(&View, u64)> {
        let (found, view) = self.inbox(inbox)?;
        self.forbid_in_parallel("edit or cancel an event")?;
        self.admit(Deed::Edit(view.id))?;
        let &(_, serial) =
            found.unread.get(index as usize).ok_or_else(|| format_err!("inbox {inbox} has no event {index}"))?;
        Ok((view, serial))
    }
}

impl Call {
    pub(crate) fn publish(&mut self, event: u32, priority: i32, value: &[u8]) -> Result<()> {
        let (scope, changes) = (scope(&self.scope)?, &mut self.changes);
        let view = scope.view(event, Role::Event)?;
        scope.admit(Deed::Write(view.id, Whose::Others))?;
        scope.check_length(view, value, 1)?;
        let count = *changes.published.entry(view.id).and_modify(|count| *count += 1).or_insert(1);
        changes.charge_event(scope, view.id, count)?;
        ensure!(count <= scope.share(scope.world().events().room(view.id)), "`{}`: {QueueFull}", scope.name(view));
        changes.charge(scope, view.write.target_size())?;
        let kept = changes.keep(scope.default_value(view));
        view.write.apply(value, &mut changes.bytes[kept.clone()]);
        changes.events.push(EventChange::Publish { of: view.id, priority, value: kept });
        Ok(())
    }

    pub(crate) fn event_count(&self, inbox: u32) -> Result<usize> {
        Ok(scope(&self.scope)?.inbox(inbox)?.0.unread.len())
    }

    pub(crate) fn read_events(&mut self, inbox: u32) -> Result<&[u8]> {
        let scope = scope(&self.scope)?;
        let (inbox, view) = scope.inbox(inbox)?;
        let size = view.read.target_size();
        ensure!(
            inbox.unread.len() * size <= super::MAX_QUEUED_BYTES,
            "the unread `{}` are too large",
            scope.name(view)
        );
        self.bytes.clear();
        self.bytes.resize(inbox.unread.len() * size, 0);
        for (index, &(_, serial)) in inbox.unread.iter().enumerate() {
            view.read.apply(scope.event(view, serial), &mut self.bytes[index * size..][..size]);
        }
        Ok(&self.bytes)
    }

    pub(crate) fn edit_event(&mut self, inbox: u32, index: u32, value: &[u8]) -> Result<()> {
        let (scope, changes) = (scope(&self.scope)?, &mut self.changes);
        let (view, serial) = scope.event_to_intercept(inbox, index)?;
        scope.check_length(view, value, 1)?;
        changes.charge(scope, view.write.target_size())?;
        if !changes.edited.contains_key(&serial) {
            let kept = changes.keep(scope.event(view, serial));
            changes.edited.insert(serial, kept.clone());
            changes.events.push(EventChange::Edit { of: view.id, serial, value: kept });
        }
        view.write.apply(value, &mut changes.bytes[changes.edited[&serial].clone()]);
        Ok(())
    }

    pub(crate) fn cancel_event(&mut self, inbox: u32, index: u32) -> Result<()> {
        let scope = scope(&self.scope)?;
        let (view, serial) = scope.event_to_intercept(inbox, index)?;
        self.changes.charge(scope, 0)?;
        self.changes.events.push(EventChange::Cancel { of: view.id, serial });
        Ok(())
    }

    pub(crate) fn set_subscribed(&mut self, inbox: u32, active: bool) -> Result<()> {
        let scope = scope(&self.scope)?;
        let subscription = scope.inbox(inbox)?.0.subscription;
        self.changes.charge(scope, 0)?;
        self.changes.events.push(EventChange::Subscribe { subscription, active });
        Ok(())
    }
}
