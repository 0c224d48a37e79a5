//! The profiler's scopes that a guest opens. Nothing here fails, so a guest runs the same whether or not it is measured.

use super::Call;
use crate::stage::lock;
use caffeine_diagnostics::excerpt;
use caffeine_diagnostics::profiler::{self, Kind};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Instant;

const MAX_NAME_BYTES: usize = 64;
const MAX_NAMES: usize = 128;
const MAX_SPANS: usize = 1024;
const MAX_DEPTH: usize = 32;
const OTHERS: &str = "(others)";

/// What the profiler calls one guest's scopes, by what the guest calls them.
pub(crate) struct SpanNames {
    guest: String,
    known: Mutex<BTreeMap<Box<str>, Arc<str>>>,
}

impl SpanNames {
    pub(crate) fn new(guest: &str) -> Self {
        Self { guest: guest.into(), known: Mutex::default() }
    }

    fn full(&self, name: &str) -> Arc<str> {
        let (name, mut known) = (&name[..name.floor_char_boundary(MAX_NAME_BYTES)], lock(&self.known));
        let name = if known.len() < MAX_NAMES || known.contains_key(name) { name } else { OTHERS };
        if !known.contains_key(name) {
            known.insert(name.into(), format!("{}: {}", self.guest, excerpt(name)).into());
        }
        known[name].clone()
    }
}

#[derive(Default)]
pub(crate) struct Spans {
    open: Vec<(Arc<str>, Instant)>,
    /// How many more are open inside those, and are not measured.
    unmeasured: usize,
    begun: usize,
}

impl Spans {
    pub(crate) fn end(&mut self) {
        if self.unmeasured > 0 {
            self.unmeasured -= 1;
        } else if let Some((name, began)) = self.open.pop() {
            profiler::record(Kind::Guest, &name, began, Instant::now());
        }
    }

    /// On the thread that ran the guest, since that is whose scopes they are.
    pub(super) fn end_all(&mut self) {
        (self.unmeasured, self.begun) = (0, 0);
        while !self.open.is_empty() {
            self.end();
        }
    }
}

impl Call {
    pub(crate) fn begin_span(&mut self, name: &str) {
        let spans = &mut self.spans;
        let has_room = spans.unmeasured == 0 && spans.open.len() < MAX_DEPTH;
        match &self.scope {
            Some(scope) if profiler::is_on() && has_room && spans.begun < scope.share(MAX_SPANS) => {
                spans.begun += 1;
                spans.open.push((scope.span_names.full(name), Instant::now()));
            }
            _ => spans.unmeasured += 1,
        }
    }
}
