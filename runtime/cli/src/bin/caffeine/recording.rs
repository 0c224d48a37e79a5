//! `--audio-out`.

use anyhow::{Result, anyhow};
use caffeine::Game;
use caffeine::audio::WavWriter;
use std::fs::File;
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

/// A game's sound on its way into a file.
pub(crate) struct Recording {
    path: PathBuf,
    tape: Arc<Mutex<Tape>>,
}

struct Tape {
    writer: WavWriter<BufWriter<File>>,
    /// Nothing is written after the first error.
    failure: Option<io::Error>,
}

fn cannot_write(path: &Path, error: &io::Error) -> anyhow::Error {
    anyhow!("{}: cannot write it: {error}", path.display())
}

impl Recording {
    pub(crate) fn start(path: &Path, game: &mut Game) -> Result<Self> {
        let writer = File::create(path).map(BufWriter::new).and_then(WavWriter::new);
        let writer = writer.map_err(|error| cannot_write(path, &error))?;
        let tape = Arc::new(Mutex::new(Tape { writer, failure: None }));
        let shared = tape.clone();
        game.on_audio(move |samples| {
            let mut tape = shared.lock().unwrap_or_else(PoisonError::into_inner);
            if tape.failure.is_none() {
                tape.failure = tape.writer.write(samples).err();
            }
        });
        Ok(Self { path: path.into(), tape })
    }

    pub(crate) fn finish(self) -> Result<()> {
        let mut tape = self.tape.lock().unwrap_or_else(PoisonError::into_inner);
        let finished = tape.writer.finish();
        tape.failure.take().map_or(finished, Err).map_err(|error| cannot_write(&self.path, &error))
    }
}
