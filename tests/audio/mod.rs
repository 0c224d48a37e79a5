//! Sound in a running game, judged by what a guest reads and by the samples.

#[cfg(target_os = "linux")]
mod device;
mod files;
mod mods;
mod music;
mod places;
mod voices;

use crate::support::{Lab, Mix, Project, tone};
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Mutex};

/// The frequencies of `low.wav`, `mid.wav` and `high.wav`, which last a second and have a level of 0.2.
const TONES: [f64; 3] = [200.0, 500.0, 1100.0];
const NAMES: [&str; 3] = ["low", "mid", "high"];

fn jukebox(manifest: &str) -> Project {
    let project = Project::new("jukebox", manifest);
    add_tones(&project, "");
    project
}

fn add_tones(project: &Project, folder: &str) {
    for (name, hertz) in NAMES.into_iter().zip(TONES) {
        project.write(&format!("{folder}{name}.wav"), tone(hertz, 0.2, 1.0));
    }
}

/// A game, and all that it has played.
struct Studio {
    lab: Lab,
    tape: Arc<Mutex<Vec<f32>>>,
}

impl Studio {
    fn new(mut lab: Lab) -> Self {
        let tape = Arc::<Mutex<Vec<f32>>>::default();
        let shared = tape.clone();
        lab.on_audio(move |samples| shared.lock().unwrap().extend(samples));
        Self { lab, tape }
    }

    fn record(&mut self, ticks: u32) -> Mix {
        let start = self.tape.lock().unwrap().len();
        self.idle(ticks);
        Mix(self.tape.lock().unwrap()[start..].into())
    }

    /// Waits two ticks for changes to glide, and records three.
    fn listen(&mut self) -> Mix {
        self.idle(2);
        self.record(3)
    }

    /// The left levels of the three tones in that.
    fn tones(&mut self) -> [f64; 3] {
        let mix = self.listen();
        TONES.map(|hertz| mix.levels(hertz)[0])
    }

    fn all(&self) -> Mix {
        Mix(self.tape.lock().unwrap().clone())
    }
}

impl Deref for Studio {
    type Target = Lab;
    fn deref(&self) -> &Lab {
        &self.lab
    }
}

impl DerefMut for Studio {
    fn deref_mut(&mut self) -> &mut Lab {
        &mut self.lab
    }
}
