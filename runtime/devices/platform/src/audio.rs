use std::ffi::{c_int, c_void};
use std::ptr::NonNull;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use sdl3::sys::audio::*;
use sdl3::sys::events::*;
use sdl3::sys::hints::{SDL_HINT_AUDIO_DEVICE_SAMPLE_FRAMES, SDL_HINT_AUDIO_DEVICE_STREAM_ROLE, SDL_SetHint};
use sdl3::sys::init::{SDL_INIT_AUDIO, SDL_InitSubSystem, SDL_QuitSubSystem};

use crate::back_ends::{built_in, none_of};
use crate::{Platform, PlatformError, last_sdl_error};

/// Samples that are made at a time.
const PIECE: usize = 1024;
/// Those that play on a Linux desktop.
const BACK_ENDS: [&str; 3] = ["pipewire", "pulseaudio", "alsa"];

/// SDL's state is global, and so are these. An event watch sets them.
static ADDED: AtomicBool = AtomicBool::new(false);
static REMOVED: AtomicBool = AtomicBool::new(false);

type Fill = Box<dyn FnMut(&mut [f32]) + Send>;

/// What has happened to the system's playback devices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AudioChanges {
    /// One has been plugged in, or was there at the start.
    pub added: bool,
    /// One has been unplugged, or has failed.
    pub removed: bool,
}

/// The system's default output.
///
/// SDL moves the sound when another device becomes the default. While there is none, it goes on asking for samples at
/// the same pace and drops them.
pub struct AudioDevice {
    /// With the function that its callback has been given, which is a leaked box.
    stream: Option<(NonNull<SDL_AudioStream>, *mut Fill)>,
    _platform: Platform,
}

impl AudioDevice {
    /// Starts SDL's audio, which plays nothing yet.
    pub fn new(platform: &Platform) -> Result<Self, PlatformError> {
        #[cfg(target_os = "linux")]
        crate::alsa::log_its_errors();
        // SAFETY: this thread owns SDL, and the strings are static. Hints in the environment still win.
        let started = unsafe {
            // 11 ms, where SDL's own choice is twice that.
            SDL_SetHint(SDL_HINT_AUDIO_DEVICE_SAMPLE_FRAMES, c"512".as_ptr());
            SDL_SetHint(SDL_HINT_AUDIO_DEVICE_STREAM_ROLE, c"Game".as_ptr());
            SDL_InitSubSystem(SDL_INIT_AUDIO)
        };
        if !started {
            let cause = last_sdl_error();
            let left_out = none_of(&BACK_ENDS, &built_in(SDL_GetNumAudioDrivers, SDL_GetAudioDriver));
            let cause = left_out.filter(|_| cfg!(target_os = "linux")).unwrap_or(cause);
            return Err(PlatformError::System { action: "start audio", cause });
        }
        // SAFETY: the watch may be called from any thread, and ignores its user data.
        unsafe { SDL_AddEventWatch(Some(watch), std::ptr::null_mut()) };
        Ok(Self { stream: None, _platform: platform.clone() })
    }

    /// Has SDL's audio thread call `fill` for samples, left and right in turns, in place of any earlier function.
    pub fn play(
        &mut self,
        sample_rate: u32,
        fill: impl FnMut(&mut [f32]) + Send + 'static,
    ) -> Result<(), PlatformError> {
        self.stop();
        let spec = SDL_AudioSpec { format: SDL_AUDIO_F32, channels: 2, freq: sample_rate as c_int };
        let fill = Box::into_raw(Box::new(Box::new(fill) as Fill));
        // SAFETY: audio is running. `fill` stays valid until `stop` has destroyed the stream.
        let stream =
            unsafe { SDL_OpenAudioDeviceStream(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &spec, Some(feed), fill.cast()) };
        let Some(stream) = NonNull::new(stream) else {
            // SAFETY: it came from a box, and SDL has kept no copy.
            drop(unsafe { Box::from_raw(fill) });
            return Err(PlatformError::System { action: "open an audio device", cause: last_sdl_error() });
        };
        self.stream = Some((stream, fill));
        // SAFETY: the stream is open.
        let resumed = unsafe { SDL_ResumeAudioStreamDevice(stream.as_ptr()) };
        PlatformError::check(resumed, "start the audio device").inspect_err(|_| self.stop())
    }

    /// Whether [`play`](Self::play) has succeeded.
    pub fn is_playing(&self) -> bool {
        self.stream.is_some()
    }

    /// What the events that were pumped since the last call have told.
    pub fn take_changes(&mut self) -> AudioChanges {
        AudioChanges { added: ADDED.swap(false, Relaxed), removed: REMOVED.swap(false, Relaxed) }
    }

    fn stop(&mut self) {
        if let Some((stream, fill)) = self.stream.take() {
            // SAFETY: destroying the stream closes its device, which waits for a callback that is under way. After
            // that nothing else has `fill`, which came from a box.
            unsafe {
                SDL_DestroyAudioStream(stream.as_ptr());
                drop(Box::from_raw(fill));
            }
        }
    }
}

impl Drop for AudioDevice {
    fn drop(&mut self) {
        self.stop();
        // SAFETY: this thread owns SDL, and `new` did the opposite of each.
        unsafe {
            SDL_RemoveEventWatch(Some(watch), std::ptr::null_mut());
            SDL_QuitSubSystem(SDL_INIT_AUDIO);
        }
    }
}

/// SDL holds the stream's lock around this, and no other thread of ours ever takes that.
unsafe extern "C" fn feed(fill: *mut c_void, stream: *mut SDL_AudioStream, wanted_bytes: c_int, _total: c_int) {
    // SAFETY: it is what `play` passed, and SDL makes one call at a time for a stream.
    let fill = unsafe { &mut *fill.cast::<Fill>() };
    let mut buffer = [0.0; PIECE];
    let mut wanted = 2 * (wanted_bytes.max(0) as usize).div_ceil(size_of::<[f32; 2]>());
    while wanted > 0 {
        let piece = &mut buffer[..wanted.min(PIECE)];
        fill(piece);
        // SAFETY: the stream is open, and SDL copies the samples.
        unsafe { SDL_PutAudioStreamData(stream, piece.as_ptr().cast(), size_of_val(piece) as c_int) };
        wanted -= piece.len();
    }
}

unsafe extern "C" fn watch(_: *mut c_void, event: *mut SDL_Event) -> bool {
    // SAFETY: SDL passes a whole event, and every kind begins with its type.
    let flag = match SDL_EventType(unsafe { (*event).r#type }) {
        SDL_EVENT_AUDIO_DEVICE_ADDED => &ADDED,
        SDL_EVENT_AUDIO_DEVICE_REMOVED => &REMOVED,
        _ => return true,
    };
    // SAFETY: both kinds are audio device events.
    flag.fetch_or(!unsafe { (*event).adevice.recording }, Relaxed);
    true
}
