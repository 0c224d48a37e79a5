//! Every scope as an event of Chrome's JSON trace format, which Perfetto opens.

use std::io::{self, BufWriter, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use serde::Serialize;
use serde_json::json;

use super::table::{Row, Table};
use super::{Kind, Profiling, threads};
use crate::lock;

/// A thread writes its events once it has this many, so a long trace takes no more memory than a short one.
const BATCH: usize = 1024;

static IS_TRACING: AtomicBool = AtomicBool::new(false);
static OUTPUT: Mutex<Option<Output>> = Mutex::new(None);

struct Output {
    writer: BufWriter<Box<dyn Write + Send>>,
    began: Instant,
    named_tracks: Vec<u32>,
    /// Nothing is written after the first error.
    outcome: io::Result<()>,
}

/// A trace that is being written. Scopes are measured while it lives.
#[must_use = "the trace ends when this is dropped"]
pub struct Trace {
    profiling: Option<Profiling>,
}

impl Trace {
    /// Writes each scope that begins from now on to `writer`, on the thread that ends it.
    ///
    /// # Errors
    /// If the process is writing another trace, or `writer` fails.
    pub fn start(writer: impl Write + Send + 'static) -> io::Result<Self> {
        let mut output = lock(&OUTPUT);
        if output.is_some() {
            return Err(io::Error::other("another trace is being written"));
        }
        let mut writer = BufWriter::with_capacity(64 << 10, Box::new(writer) as Box<dyn Write + Send>);
        let process = json!({ "ph": "M", "pid": 1, "name": "process_name", "args": { "name": "caffeine" } });
        write!(writer, "{{\"displayTimeUnit\":\"ms\",\"traceEvents\":[\n{process}")?;
        *output = Some(Output { writer, began: Instant::now(), named_tracks: Vec::new(), outcome: Ok(()) });
        IS_TRACING.store(true, Relaxed);
        Ok(Self { profiling: Some(Profiling::start()) })
    }

    /// Ends it, as dropping does, and tells whether all of it was written.
    pub fn finish(mut self) -> io::Result<()> {
        self.end()
    }

    fn end(&mut self) -> io::Result<()> {
        if self.profiling.take().is_none() {
            return Ok(());
        }
        IS_TRACING.store(false, Relaxed);
        threads::for_each(|thread| thread.track.write(&thread.table));
        let Some(Output { mut writer, outcome, .. }) = lock(&OUTPUT).take() else { return Ok(()) };
        outcome?;
        writer.write_all(b"\n]}\n")?;
        writer.flush()
    }
}

impl Drop for Trace {
    fn drop(&mut self) {
        _ = self.end();
    }
}

/// One thread's events that are yet to be written.
pub(super) struct Track {
    id: u32,
    name: String,
    /// Each a row of the thread's table, a beginning and an end.
    spans: Vec<(usize, Instant, Instant)>,
}

/// A "complete" event. Its times are in microseconds.
#[derive(Serialize)]
struct Event<'a> {
    ph: char,
    pid: u32,
    tid: u32,
    cat: Kind,
    name: &'a str,
    ts: f64,
    dur: f64,
}

impl Track {
    pub(super) fn new(id: u32) -> Self {
        Self { id, name: std::thread::current().name().unwrap_or("thread").into(), spans: Vec::new() }
    }

    pub(super) fn note(&mut self, table: &Table, row: usize, began: Instant, ended: Instant) {
        if IS_TRACING.load(Relaxed) {
            self.spans.push((row, began, ended));
            if self.spans.len() >= BATCH {
                self.write(table);
            }
        }
    }

    pub(super) fn write(&mut self, table: &Table) {
        if let Some(output) = lock(&OUTPUT).as_mut().filter(|output| output.outcome.is_ok() && !self.spans.is_empty()) {
            output.outcome = self.write_to(output, table);
        }
        self.spans.clear();
    }

    fn write_to(&self, output: &mut Output, table: &Table) -> io::Result<()> {
        if !output.named_tracks.contains(&self.id) {
            output.named_tracks.push(self.id);
            let name =
                json!({ "ph": "M", "pid": 1, "tid": self.id, "name": "thread_name", "args": { "name": self.name } });
            write!(output.writer, ",\n{name}")?;
        }
        let micros = |time: Duration| time.as_nanos() as f64 / 1e3;
        for &(row, began, ended) in self.spans.iter().filter(|(_, began, _)| *began >= output.began) {
            let Row { kind, name, .. } = &table.rows[row];
            let (ts, dur) = (micros(began - output.began), micros(ended - began));
            output.writer.write_all(b",\n")?;
            let event = Event { ph: 'X', pid: 1, tid: self.id, cat: *kind, name, ts, dur };
            serde_json::to_writer(&mut output.writer, &event)?;
        }
        Ok(())
    }
}
