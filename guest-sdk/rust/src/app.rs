//! What a guest is made of.

use crate::naming::{self, Origin};
use crate::state::States;
use crate::system::{Needs, System};
use caffeine_schema::SystemDeclaration;

pub(crate) type Function = Box<dyn Fn()>;

const ONLY_ON_RESUME: &str = "only `on_resume` can take a `ResumeReason`";

/// Collects a guest's systems. [`guest!`](crate::guest) gives it to the set-up, which only adds to it.
#[derive(Default)]
pub struct App {
    pub(crate) systems: Vec<(SystemDeclaration, Function)>,
    pub(crate) hooks: Vec<(Hook, Function)>,
    pub(crate) states: States,
    /// One for each system.
    origins: Vec<Origin>,
    /// That of the group that is being added.
    priority: Option<i32>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Hook {
    Start,
    Resume,
    Stop,
}

impl App {
    /// Runs a function on every tick, under its name: `update`, or `hero_update` if another module has one too.
    /// Systems run in the order in which they are added, unless their options say otherwise.
    #[track_caller]
    pub fn system<P, S: System<P>>(&mut self, system: S) -> SystemOptions<'_> {
        let mut needs = Needs::new(&mut self.states);
        let function = system.prepare(&mut needs);
        let Needs { queries, events, exclusive, has_reason, .. } = needs;
        assert!(!has_reason, "{ONLY_ON_RESUME}");
        let priority = self.priority.unwrap_or(crate::priority::DEFAULT);
        self.systems.push((SystemDeclaration { priority, queries, events, ..SystemDeclaration::default() }, function));
        self.origins.push(Origin::of(std::any::type_name::<S>()));
        let last = self.systems.len() - 1;
        SystemOptions { declaration: &mut self.systems[last].0, exclusive: exclusive.first().map(|&(_, name)| name) }
    }

    /// Gives the systems that `add` adds this [priority](crate::priority), unless they have their own.
    pub fn with_priority(&mut self, priority: i32, add: impl FnOnce(&mut Self)) {
        let outer = self.priority.replace(priority);
        add(self);
        self.priority = outer;
    }

    /// Has all that `add` adds run only in the scenes whose paths fit a pattern, in which `*` stands for any characters. As
    /// in a manifest, it fits a path in any package.
    ///
    /// # Panics
    /// If one of the systems replaces another, which would then be missing from the other scenes.
    #[track_caller]
    pub fn in_scenes(&mut self, pattern: &'static str, add: impl FnOnce(&mut Self)) {
        let (systems, hooks) = (self.systems.len(), self.hooks.len());
        add(self);
        assert!(
            self.systems[systems..].iter().all(|(declaration, _)| declaration.replaces.is_none()),
            "a system that replaces another does so in every scene; give its guest `scenes` in caffeine.toml instead"
        );
        let is_here = move || {
            let path = crate::scenes::current();
            naming::fits(pattern, &path) || path.split_once(':').is_some_and(|(_, path)| naming::fits(pattern, path))
        };
        let added = self.systems[systems..].iter_mut().map(|(_, function)| function);
        for function in added.chain(self.hooks[hooks..].iter_mut().map(|(_, function)| function)) {
            run_only_if(function, is_here);
        }
    }

    /// Once all have been added.
    pub(crate) fn name_systems(&mut self) {
        naming::complete(&mut Vec::from_iter(self.systems.iter_mut().map(|(it, _)| &mut it.name)), &self.origins);
    }

    /// Makes `second` run after `first`, holding it back as far as that needs. Where that changes the order of others'
    /// systems, a mod needs the permission `order`.
    pub fn order(&mut self, first: &str, second: &str) {
        fn order() {}
        self.system(order).after(first).before(second);
    }

    /// Runs a function once, when the scene has been loaded from its file. A swap does not run it again, so this is
    /// the place to spawn things. It may take [`Res`](crate::Res), [`ResMut`](crate::ResMut) and
    /// [`State`](crate::State).
    #[track_caller]
    pub fn on_start<P>(&mut self, function: impl System<P>) {
        self.hook(Hook::Start, function);
    }

    /// Runs a system on the scene's first tick alone, whatever the time scale. It is for set-up that needs a query, and
    /// sees what `on_start` has spawned. A mod that comes on later misses it.
    #[track_caller]
    pub fn on_first_tick<P>(&mut self, system: impl System<P>) -> SystemOptions<'_> {
        let exclusive = self.system(system).always().exclusive;
        let (declaration, function) = self.systems.last_mut().expect("it was just added");
        run_only_if(function, || crate::time().tick == 0);
        SystemOptions { declaration, exclusive }
    }

    /// Runs a function when this code takes over a world that is under way: after a swap, a restart, or the
    /// loading of a saved game. It may take a [`ResumeReason`](crate::ResumeReason), which tells which.
    #[track_caller]
    pub fn on_resume<P>(&mut self, function: impl System<P>) {
        self.hook(Hook::Resume, function);
    }

    /// Runs a function when the scene ends, before the next one starts. What it does to the world is dropped.
    #[track_caller]
    pub fn on_stop<P>(&mut self, function: impl System<P>) {
        self.hook(Hook::Stop, function);
    }

    /// Keeps the private state of a type that was called `old`.
    pub fn state_renamed_from<T>(&mut self, old: &'static str) {
        self.states.rename(old, crate::system::short_name::<T>());
    }

    #[track_caller]
    fn hook<P>(&mut self, hook: Hook, function: impl System<P>) {
        let mut needs = Needs::new(&mut self.states);
        let function = function.prepare(&mut needs);
        assert!(
            needs.queries.is_empty() && needs.events.is_empty(),
            "only a system can take a `Query` or `Events`; `on_start`, `on_resume` and `on_stop` cannot, \
             but `on_first_tick` can"
        );
        assert!(hook == Hook::Resume || !needs.has_reason, "{ONLY_ON_RESUME}");
        self.hooks.push((hook, function));
    }
}

fn run_only_if(function: &mut Function, is_due: impl Fn() -> bool + 'static) {
    let inner = std::mem::replace(function, Box::new(|| ()));
    *function = Box::new(move || {
        if is_due() {
            inner();
        }
    });
}

/// When and how a system runs.
pub struct SystemOptions<'a> {
    declaration: &'a mut SystemDeclaration,
    /// A resource or state that it writes.
    exclusive: Option<&'static str>,
}

impl SystemOptions<'_> {
    /// Gives it another name. Others know it as `package.name`.
    pub fn name(self, name: &str) -> Self {
        self.declaration.name = name.into();
        self
    }

    /// Lower runs earlier. The default is 75; the engine has `player_input` at 10, `transforms` at 50, `tile_maps` at
    /// 90, `physics` at 100, `movement` at 150, `animation` at 200, `skeletal` at 210, `lifetimes` at 250, `ui` at 500,
    /// `late_transforms` at 950 and `camera` at 1000.
    pub fn priority(self, priority: i32) -> Self {
        self.declaration.priority = priority;
        self
    }

    /// Runs it before a system of this package or of the engine, or before `package.name`.
    pub fn before(self, system: &str) -> Self {
        self.declaration.before.push(system.into());
        self
    }

    /// Runs it after a system of this package or of the engine, or after `package.name`.
    pub fn after(self, system: &str) -> Self {
        self.declaration.after.push(system.into());
        self
    }

    /// Runs it in the place of another system, whose priority it takes. A mod needs that system under `replace` in its
    /// permissions.
    pub fn replaces(self, system: &str) -> Self {
        self.declaration.replaces = Some(system.into());
        self
    }

    /// Runs it also while the scene's time scale is zero. `Time::real_dt` is its time step.
    pub fn always(self) -> Self {
        self.declaration.always = true;
        self
    }

    /// Calls it once for each batch of its first query, on all cores, with the same result for any number of them.
    ///
    /// It may write only that query. It sees everything else as it was before the system ran, and may spawn, despawn,
    /// insert, remove and publish. It must keep nothing between calls.
    #[track_caller]
    pub fn parallel(self) -> Self {
        if let Some(written) = self.exclusive {
            panic!("this system is parallel, so it cannot take `{written}` as `ResMut` or `State`");
        }
        self.declaration.parallel = true;
        self
    }
}
