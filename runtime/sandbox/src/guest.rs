//! One version of a guest: its code, its declaration and its instances.

use crate::call::{Call, Drawn, Part, Scope, SpanNames, check_batches, commit, load_what_plays};
use crate::declared::Declared;
use crate::error::{Fault, LoadError};
use crate::instance::{Exports, Host, Instance, StartReason};
use crate::limits::MemoryLimit;
use crate::links::Links;
use crate::meter::Meter;
use crate::program::{Program, Sandbox};
use crate::referee::{self, Ruling};
use crate::settings::GuestSettings;
use crate::stage::{Stage, lock};
use crate::subscriptions::Subscriptions;
use caffeine_diagnostics::profiler::{self, Kind};
use caffeine_ecs::{Time, World};
use caffeine_package::Library;
use caffeine_schema::SystemDeclaration;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use wasmtime::{Store, format_err};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A loaded guest. It must be [linked](Self::link) to a world before it is started.
pub struct Guest {
    settings: GuestSettings,
    program: Program,
    declared: Arc<Declared>,
    meter: Arc<Meter>,
    links: Arc<Links>,
    span_names: Arc<SpanNames>,
    /// Holds the private state. It is gone after a trap.
    main: Option<Instance>,
    /// For `parallel` systems. They never run on `main`, whose state would then depend on who got which batch.
    helpers: Mutex<Vec<Instance>>,
    /// One for each batch of a `parallel` call, and the first for any other, kept for their buffers.
    lanes: Vec<Lane>,
    /// By system, from its last call that returned.
    drawn: Vec<Drawn>,
}

/// What a guest takes of the machine.
#[derive(Clone, Copy, Debug)]
pub struct Consumption {
    /// In all its calls so far, on all threads.
    pub time: Duration,
    /// What a mod may take of a tick in the long run.
    pub time_quota: Option<Duration>,
    /// The bytes of its largest instance.
    pub memory: usize,
    /// What one instance may have.
    pub memory_quota: usize,
}

struct Lane {
    /// The instance has it while it runs.
    call: Option<Box<Call>>,
    error: Option<wasmtime::Error>,
}

impl Lane {
    fn of(settings: &GuestSettings) -> Self {
        Self { call: Some(Call::of(&settings.name)), error: None }
    }

    fn call(&mut self) -> &mut Call {
        self.call.as_mut().expect("an instance gives it back")
    }
}

impl Guest {
    /// Compiles a component, and makes a guest of it.
    pub fn load(sandbox: &Sandbox, settings: GuestSettings, bytes: &[u8]) -> Result<Self, LoadError> {
        let _scope = profiler::scope_of(Kind::Load, &format!("compiling {}", settings.name));
        Self::new(sandbox.compile(bytes, settings.code())?, settings)
    }

    /// Instantiates a component, and reads its declaration. It touches no world, so any thread may do it.
    pub fn new(program: Program, settings: GuestSettings) -> Result<Self, LoadError> {
        let mut guest = Self::another(program, Arc::default(), settings)?;
        // No referee counts this call: whether and where it is made depends on what is compiled already.
        let declaration = guest.alone("`declare`", |guest| guest.enter_uncounted(Exports::declare))?;
        guest.declared = Declared::parse(&declaration, &guest.settings)?.into();
        guest.drawn.resize_with(guest.declared.systems.len(), Drawn::default);
        Ok(guest)
    }

    /// The same for code that has declared this already, under these settings.
    pub fn another(program: Program, declared: Arc<Declared>, settings: GuestSettings) -> Result<Self, LoadError> {
        let meter = Arc::new(Meter::new(&program.sandbox.watchdog().clock, &settings));
        Ok(Self {
            main: Some(Instance::new(&program, &settings, &meter)?),
            meter,
            links: Arc::default(),
            span_names: Arc::new(SpanNames::new(&settings.name)),
            helpers: Mutex::default(),
            lanes: vec![Lane::of(&settings)],
            drawn: declared.systems.iter().map(|_| Drawn::default()).collect(),
            declared,
            settings,
            program,
        })
    }

    /// Its code, for making another like it.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// Its systems. [`run`](Self::run) takes an index into these.
    pub fn systems(&self) -> &[SystemDeclaration] {
        &self.declared.systems
    }

    /// What a system drew in its last call that returned.
    pub fn drawn(&self, system: usize) -> Option<&Drawn> {
        self.drawn.get(system)
    }

    /// Its time and memory.
    pub fn consumption(&self) -> Consumption {
        let helpers = lock(&self.helpers);
        let memory = self.main.iter().chain(&*helpers).map(Instance::memory).max().unwrap_or(0);
        let time_quota = self.settings.quotas().map(|quotas| Duration::from_millis(quotas.average_ms.into()));
        Consumption {
            time: self.meter.spent(),
            time_quota,
            memory,
            memory_quota: MemoryLimit::new(&self.settings).limit,
        }
    }

    /// Its types and systems.
    pub fn declared(&self) -> &Arc<Declared> {
        &self.declared
    }

    /// Matches its types and queries with a world's. That must be done again whenever the world's schemas or the
    /// scene's mods change.
    pub fn link(
        &mut self,
        world: &mut World,
        library: &Library,
        subscriptions: &mut Subscriptions,
    ) -> Result<(), LoadError> {
        self.links = Arc::new(Links::new(&self.declared, &self.settings, library, world, subscriptions)?);
        Ok(())
    }

    /// Ends the subscriptions that only other versions of the guest use.
    pub fn claim_subscriptions(&self, world: &mut World, subscriptions: &mut Subscriptions) {
        let inboxes = || self.links.systems.iter().flat_map(|system| &system.inboxes);
        subscriptions.retain(world, |index| inboxes().any(|inbox| inbox.subscription == index));
    }

    /// Whether the instance that holds the private state is still there.
    pub fn is_alive(&self) -> bool {
        self.main.is_some()
    }

    /// Whether it is a mod's, and has been stopped for its time. Any call then fails until [`renew`](Self::renew).
    pub fn is_out_of_time(&self) -> bool {
        self.meter.has_run_out()
    }

    /// Leaves it what another version has left of its time and its log, less what it has taken itself.
    pub fn take_over_quotas(&self, old: &Self) {
        self.meter.take_over(&old.meter);
    }

    /// Gives it all the time that one tick may take.
    pub fn renew(&mut self) {
        self.meter.renew();
    }

    /// Makes a new instance in place of one that trapped. It needs `restore` and `start`.
    pub fn revive(&mut self) -> Result<(), Fault> {
        self.meter.top_up();
        self.main = Some(Instance::new(&self.program, &self.settings, &self.meter).map_err(|error| match error {
            LoadError::Fault(fault) => fault,
            other => self.program.fault("instantiation", &format_err!("{other}")),
        })?);
        Ok(())
    }

    /// Takes the private state.
    pub fn save(&mut self) -> Result<Vec<u8>, Fault> {
        let (quotas, meter) = (self.settings.quotas().copied(), self.meter.clone());
        let mut save = || self.alone("`save`", |guest| guest.enter_main(|exports, store| exports.save(store, quotas)));
        if referee::ruling() == Some(Ruling::Aside) { meter.aside(save) } else { save() }
    }

    /// The private state, for a tool. The call costs it nothing, and no referee counts it.
    pub fn peek(&mut self) -> Option<Vec<u8>> {
        let save = |guest: &mut Self| guest.enter_uncounted(|exports, store| exports.save(store, None));
        self.meter.clone().aside(|| self.alone("`save`", save)).ok()
    }

    /// Gives it private state, from this version or an earlier one.
    pub fn restore(&mut self, state: &[u8]) -> Result<(), Fault> {
        self.alone("`restore`", |guest| guest.enter_main(|exports, store| exports.restore(store, state)))
    }

    /// Calls `start`.
    pub fn start(&mut self, stage: &mut Stage<'_>, reason: StartReason) -> Result<(), Fault> {
        self.call_serial(stage, "`start`", None, |exports, store| exports.start(store, reason))
            .map_err(|error| self.program.fault("`start`", &error))
    }

    /// Brings a new instance to a moment of the past. It needs a `start`, which that moment did not have, so all that
    /// the call does is dropped and the private state is then restored once more.
    pub fn wake(&mut self, stage: &mut Stage<'_>, state: &[u8]) -> Result<(), Fault> {
        self.begin(stage, "`start`", None, None);
        let started = self.enter_main(|exports, store| exports.start(store, StartReason::Loaded));
        let call = self.lanes[0].call();
        call.log.clear();
        call.end(&self.meter);
        call.changes.discard(&stage.world.0);
        started.map_err(|error| self.program.fault("`start`", &error))?;
        self.restore(state)
    }

    /// Calls `stop`. The world stays as it was, so that the scene can go on if the one that is to follow fails to start.
    pub fn stop(&mut self, stage: &mut Stage<'_>) -> Result<(), Fault> {
        self.begin(stage, "`stop`", None, None);
        self.lanes[0].error = self.enter_main(Exports::stop).err();
        self.lanes[0].call().changes.spare_world(&stage.world.0);
        self.finish(stage, None, 1).map_err(|error| self.program.fault("`stop`", &error))
    }

    /// Runs one system for one tick, all or nothing.
    pub fn run(&mut self, stage: &mut Stage<'_>, system: usize) -> Result<(), Fault> {
        let links = Arc::get_mut(&mut self.links).expect("calls give the links back when they end");
        links.systems[system].prepare(stage.world, &links.permit, &stage.setting.library, stage.subscriptions);
        let result = if self.declared.systems[system].parallel {
            self.call_parallel(stage, system)
        } else {
            self.call_serial(stage, "", Some(system), |exports, store| exports.run(store, system))
        };
        result.map_err(|error| self.program.fault(format!("system `{}`", self.declared.systems[system].name), &error))
    }

    /// Counts the events that a system was last given as read, though that call failed.
    pub fn skip_events(&self, stage: &mut Stage<'_>, system: usize) {
        for inbox in &self.links.systems[system].inboxes {
            let last = inbox.unread.iter().map(|&(_, serial)| serial).max();
            if let Some((subscription, last)) = stage.subscriptions.active(inbox.subscription).zip(last) {
                stage.world.events_mut().mark_read_through(subscription, last);
            }
        }
    }

    /// Counts all events as read by a system. Those of one that does not run would pile up.
    pub fn drop_events(&self, stage: &mut Stage<'_>, system: usize) {
        for inbox in &self.links.systems[system].inboxes {
            if let Some(subscription) = stage.subscriptions.active(inbox.subscription) {
                stage.world.events_mut().mark_read(subscription);
            }
        }
    }

    /// The types that it defines and a later version neither defines nor renames.
    pub fn types_dropped_by<'a>(&'a self, later: &'a Self) -> impl Iterator<Item = &'a str> {
        let kept = |name: &str| {
            later
                .declared
                .shapes
                .iter()
                .any(|shape| shape.name() == name || shape.schema().renamed_from.iter().any(|old| old == name))
        };
        self.declared
            .shapes
            .iter()
            .filter(|shape| !shape.schema().view)
            .map(|shape| shape.name())
            .filter(move |name| !kept(name))
    }

    /// A call that has no world.
    fn alone<T>(&mut self, name: &str, call: impl FnOnce(&mut Self) -> wasmtime::Result<T>) -> Result<T, Fault> {
        self.meter.top_up();
        self.lanes[0].call().begin(None, 0);
        let result = call(self);
        self.lanes[0].call().end(&self.meter);
        result.map_err(|error| self.program.fault(name, &error))
    }

    fn enter_main<T>(
        &mut self,
        enter: impl FnOnce(&Exports, &mut Store<Host>) -> wasmtime::Result<T>,
    ) -> wasmtime::Result<T> {
        if let Some(overrun) = self.repeated_overrun() {
            self.main = None;
            return Err(overrun);
        }
        self.enter_uncounted(enter).inspect_err(|error| self.note_overrun(error))
    }

    fn repeated_overrun(&self) -> Option<wasmtime::Error> {
        let cause = referee::count_call(&self.settings.name)?;
        self.meter.run_out();
        Some(format_err!("{}", crate::program::short(&cause)))
    }

    fn note_overrun(&self, error: &wasmtime::Error) {
        if self.meter.take_overrun() {
            referee::note_overrun(&self.settings.name, error.root_cause().to_string());
        }
    }

    fn enter_uncounted<T>(
        &mut self,
        enter: impl FnOnce(&Exports, &mut Store<Host>) -> wasmtime::Result<T>,
    ) -> wasmtime::Result<T> {
        let main = self.main.as_mut().ok_or_else(|| format_err!("the instance is gone after an earlier fault"))?;
        main.enter(&mut self.lanes[0].call, enter).inspect_err(|_| self.main = None)
    }

    fn call_serial(
        &mut self,
        stage: &mut Stage<'_>,
        export: &str,
        system: Option<usize>,
        enter: impl FnOnce(&Exports, &mut Store<Host>) -> wasmtime::Result<()>,
    ) -> wasmtime::Result<()> {
        self.begin(stage, export, system, None);
        self.lanes[0].error = self.enter_main(enter).err();
        self.finish(stage, system, 1)
    }

    fn call_parallel(&mut self, stage: &mut Stage<'_>, system: usize) -> wasmtime::Result<()> {
        let count = self.links.systems[system].queries[0].matches.batches().len();
        self.lanes.resize_with(self.lanes.len().max(count), || Lane::of(&self.settings));
        (0..count).for_each(|index| self.begin(stage, "", Some(system), Some(Part { index, count })));
        if let Some(overrun) = self.repeated_overrun() {
            self.lanes[0].error = Some(overrun);
            return self.finish(stage, Some(system), count.max(1));
        }
        // Batches before a failed one still run, so the fault that is reported is the same for any number of workers.
        let first_failure = AtomicUsize::new(usize::MAX);
        let run = |index: usize, lane: &mut Lane| {
            if index > first_failure.load(Relaxed) {
                return;
            }
            let idle = lock(&self.helpers).pop();
            let helper = idle.map_or_else(|| Instance::new(&self.program, &self.settings, &self.meter), Ok);
            let result = helper.map_err(|error| format_err!("{error}")).and_then(|mut helper| {
                helper.enter(&mut lane.call, |exports, store| exports.run(store, system))?;
                lock(&self.helpers).push(helper);
                Ok(())
            });
            if result.is_err() {
                first_failure.fetch_min(index, Relaxed);
            }
            lane.error = result.err();
        };
        let most = self.settings.quotas().map_or(usize::MAX, |quotas| quotas.parallel_instances as usize);
        if count.min(stage.jobs.workers() + 1) <= most {
            stage.jobs.for_each_mut(&mut self.lanes[..count], run);
        } else {
            let waiting = Mutex::new(self.lanes[..count].iter_mut().enumerate());
            let next = || lock(&waiting).next();
            stage.jobs.parallel_for(most, 1, |_| std::iter::from_fn(next).for_each(|(index, lane)| run(index, lane)));
        }
        self.finish(stage, Some(system), count).inspect_err(|error| self.note_overrun(error))
    }

    fn begin(&mut self, stage: &mut Stage<'_>, export: &str, system: Option<usize>, part: Option<Part>) {
        let lane = part.map_or(0, |part| part.index);
        let called = system.map_or(export, |system| &self.declared.systems[system].name);
        let tick = stage.world.resource::<Time>().tick;
        let facts =
            [self.settings.name.as_bytes(), called.as_bytes(), &tick.to_le_bytes(), &(lane as u64).to_le_bytes()];
        let seed = facts.iter().fold(stage.seed, |seed, fact| xxh3_64_with_seed(fact, seed));
        self.meter.top_up();
        let tally = &mut *stage.tally;
        if tally.in_tick.0 != tick {
            tally.in_tick = (tick, 0, 0);
        }
        let others = self.drawn.iter().enumerate().filter(|&(index, _)| Some(index) != system);
        let scope = Scope {
            shared: stage.world.0.clone(),
            links: self.links.clone(),
            input: stage.input.clone(),
            assets: stage.assets.clone(),
            setting: stage.setting.clone(),
            outlook: stage.outlook.clone(),
            stores: stage.stores.clone(),
            package: self.settings.package.clone(),
            span_names: self.span_names.clone(),
            used: tally.used(),
            shapes_elsewhere: others.map(|(_, drawn)| drawn.shapes).sum(),
            system,
            part,
        };
        self.lanes[lane].call().begin(Some(scope), seed);
    }

    /// Commits the first `count` lanes if none of them failed.
    fn finish(&mut self, stage: &mut Stage<'_>, system: Option<usize>, count: usize) -> wasmtime::Result<()> {
        let lanes = &mut self.lanes[..count];
        let mut first_error = None;
        for lane in lanes.iter_mut() {
            // After an error, whether it ran at all depends on the workers.
            if first_error.is_some() || referee::ruling() == Some(Ruling::RepeatQuietly) {
                lane.call().log.clear();
            }
            lane.call().end(&self.meter);
            first_error = first_error.or(lane.error.take());
        }
        if let Some(quotas) = self.settings.quotas().filter(|_| first_error.is_none() && count > 1) {
            let batches = lanes.iter().flat_map(|lane| &lane.call).map(|call| &call.changes);
            first_error =
                self.meter.charge_for(|| check_batches(batches, stage.world, quotas, stage.tally.used())).err();
        }
        if let Some(error) = first_error {
            lanes.iter_mut().for_each(|lane| lane.call().changes.discard(&stage.world.0));
            return Err(error);
        }
        if let Some(system) = system {
            self.drawn[system].clear();
            lanes.iter_mut().for_each(|lane| self.drawn[system].append(&lane.call().changes.drawn));
            self.drop_events(stage, system);
        }
        let (package, lanes) = (&self.settings.package, &mut self.lanes[..count]);
        let has_sounds = lanes.iter_mut().any(|lane| lane.call().changes.has_sounds());
        self.meter.charge_for(|| commit(stage, &self.links, package, lanes, |lane| &mut lane.call().changes));
        if has_sounds {
            load_what_plays(stage, &self.links, &self.meter);
        }
        Ok(())
    }
}
