//! The frame loop: input, fixed ticks, a snapshot, the GPU.

use super::speaker::Speaker;
use super::{PAUSED_POLL, Play};
use crate::error::Error;
use crate::game::{Game, Loads};
use crate::game_loop::{GameLoop, LoopState};
use crate::overlay::Notice;
use crate::replay::Act;
use caffeine_diagnostics::profiler::{self, Kind};
use caffeine_diagnostics::{info, trace, warn};
use caffeine_graphics::{Image, Screen};
use caffeine_input::{InputEvent, Key};
use caffeine_platform::{Event, EventPump, Platform, Window, WindowConfig};
use caffeine_render::{RenderConfig, Renderer};
use caffeine_schema::Rect;
use std::time::{Duration, Instant};

/// Between the frames of a window that nobody sees, where no vsync holds the loop back.
const HIDDEN_REST: Duration = Duration::from_millis(10);

/// How often a paused game looks at anything but its events, while it has nothing to draw and no file to watch.
const RESTING_POLL: Duration = Duration::from_millis(250);

/// A window's new size reaches the driver some time after its event, so one drawing may not be enough.
const REDRAWS: u32 = 20;

#[derive(Clone, Copy, PartialEq)]
enum Hold {
    Key,
    /// Ends with the next change to code, a scene or a prefab.
    Fault,
}

struct Session<'a> {
    game: &'a mut Game,
    window: Window,
    renderer: Renderer,
    clock: GameLoop,
    /// Why it is paused, other than by being minimised.
    held: Option<Hold>,
    /// How many more times a paused game has to draw.
    redraws: u32,
    /// Whether the last picture of a paused game had an overlay or an error.
    had_overlay: bool,
    /// Whether there has been any since a paused game last looked.
    has_input: bool,
    /// Where the window was last told that text is typed.
    typing: Option<Rect>,
}

pub(super) fn run(play: &Play, game: &mut Game) -> Result<Option<Image>, Error> {
    let (settings, title) = (&game.manifest().window, title(game).to_owned());
    let config = WindowConfig {
        title,
        size: game.window_size,
        logical_size: settings.logical_size.map(Into::into),
        resizable: settings.resizable,
        fullscreen: game.services.outlook.is_fullscreen && !game.is_in_the_past(),
    };
    let platform = Platform::open().map_err(Error::device)?;
    let window = Window::new(&platform, &config).map_err(Error::device)?;
    let render_config = RenderConfig { vsync: settings.vsync, ..RenderConfig::default() };
    let renderer = Renderer::for_window(&window, render_config).map_err(Error::device)?;
    let mut session = Session {
        clock: GameLoop::new(game.loop_config()),
        game,
        window,
        renderer,
        held: None,
        redraws: REDRAWS,
        had_overlay: true,
        has_input: false,
        typing: None,
    };

    let mut speaker = Speaker::open(&platform, session.game);
    let played = session.play(play, &mut speaker);
    speaker.close(session.game);
    // A run with a set length is a script's, and nobody is there to close a message.
    if let (Err(error), None) = (&played, play.ticks) {
        session.show_failure(play, error);
    }
    played?;
    play.screenshot.then(|| session.game.screenshot_with(&mut session.renderer, 1.0)).transpose()
}

fn title(game: &Game) -> &str {
    game.manifest().game.as_ref().map_or("", |game| &game.title)
}

impl Session<'_> {
    fn play(&mut self, play: &Play, speaker: &mut Speaker) -> Result<(), Error> {
        let mut pump = EventPump::new(&self.window);
        let mut last = Instant::now();
        self.clock.start();
        while self.clock.state() != LoopState::Shutdown {
            if self.clock.state() == LoopState::Paused {
                let rests = self.redraws == 0 && !self.had_overlay && !self.game.services.watching;
                pump.wait(if rests { RESTING_POLL } else { PAUSED_POLL }, |event| self.handle(event));
                self.redraws += u32::from(self.game.land_between_ticks(Loads::Leave));
                last = Instant::now();
            } else {
                pump.poll(|event| self.handle(event));
            }
            if self.game.poll_changes() {
                self.redraws = REDRAWS;
                match self.held {
                    Some(Hold::Key) => info!("engine", "the change runs once the game is resumed"),
                    _ => self.hold(None),
                }
            }
            self.game.overlay.fit(self.window.size(), self.window.screen_size());
            self.follow_overlay(play)?;
            self.follow_pause();
            speaker.follow(self.game, self.clock.state() == LoopState::Paused);

            let (began, scope) = (Instant::now(), profiler::scope_of(Kind::Frame, "frame"));
            let slowness = self.game.overlay.playback.slowness.max(1);
            self.game.audio.is_slowed = slowness > 1;
            let due = self.clock.advance_slowed(began - std::mem::replace(&mut last, began), slowness);
            self.run_ticks(due, play)?;
            self.follow_requests();
            self.follow_typing();
            if self.clock.state() == LoopState::Running || self.redraws > 0 {
                self.redraws = self.redraws.saturating_sub(1);
                let rest = if self.draw()? { self.clock.rest(began.elapsed()) } else { HIDDEN_REST };
                drop(scope);
                std::thread::sleep(rest);
            }
            if play.is_over(self.game) {
                self.clock.shutdown();
            }
        }
        Ok(())
    }

    /// Blocks until the player has read it.
    fn show_failure(&mut self, play: &Play, error: &Error) {
        let (notice, text) = (Notice::default(), error.to_string());
        notice.show(&format!("{} has stopped", title(self.game)), &text);
        let _ = self.window.set_relative_mouse(false);
        // What has failed may be the GPU.
        if play.show_in(&self.window, &mut self.renderer, &notice, "Escape closes this", || None::<()>).is_err() {
            let _ = self.window.show_error(title(self.game), &text);
        }
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::Quit => self.clock.shutdown(),
            Event::Input(event) => {
                if let InputEvent::Key { key, pressed: true } = event {
                    self.shortcut(key);
                }
                self.game.push_input(event);
                self.has_input = true;
            }
            Event::Resized | Event::Exposed | Event::Restored => self.redraws = REDRAWS,
            Event::Minimized | Event::FocusGained => {}
        }
    }

    fn shortcut(&mut self, key: Key) {
        if key == Key::F11 {
            let fullscreen = !self.window.is_fullscreen();
            self.game.fullscreen_requested = Some(fullscreen);
            if !self.game.is_in_the_past() {
                self.game.services.journal.note(|| Act::Fullscreen(fullscreen));
                self.game.set_fullscreen(fullscreen);
            }
        } else if key == Key::PAUSE || (key == Key::F8 && self.game.services.watching) {
            self.toggle_pause();
        }
    }

    fn toggle_pause(&mut self) {
        self.game.forget_faults();
        self.hold(self.held.is_none().then_some(Hold::Key));
    }

    fn follow_overlay(&mut self, play: &Play) -> Result<(), Error> {
        if self.clock.state() == LoopState::Paused {
            // What was pressed during the pause is not for the game.
            self.game.run_overlay_paused();
            let has_timeline = self.game.timeline().is_some() && std::mem::take(&mut self.has_input);
            let shows = self.game.overlay.is_open() || !self.game.troubles().is_empty() || has_timeline;
            if std::mem::replace(&mut self.had_overlay, shows) || shows {
                self.redraws = self.redraws.max(1);
            }
        }
        if let Some(pauses) = self.game.overlay.playback.pauses.take() {
            self.game.forget_faults();
            self.hold(pauses.then_some(Hold::Key));
        }
        if std::mem::take(&mut self.game.overlay.playback.toggles) {
            self.toggle_pause();
        }
        if std::mem::take(&mut self.game.overlay.playback.steps) {
            if self.held.take().is_some() {
                self.game.forget_faults();
                self.run_ticks(1, play)?;
                self.game.stack.all_mut().for_each(|scene| scene.picture.history.clear());
                info!("engine", "stepped to tick {}", self.game.ticks());
            }
            self.hold(self.held.or(Some(Hold::Key)));
        }
        self.game.overlay.playback.is_paused = self.held.is_some();
        Ok(())
    }

    fn hold(&mut self, held: Option<Hold>) {
        if std::mem::replace(&mut self.held, held) != held {
            let _ = self.window.set_title(&format!(
                "{}{}",
                title(self.game),
                if held.is_some() { " (paused)" } else { "" }
            ));
        }
    }

    fn follow_pause(&mut self) {
        let before = self.clock.state();
        if self.held.is_some() || self.window.is_minimized() {
            self.clock.pause()
        } else {
            self.clock.resume()
        }
        if self.clock.state() != before {
            let change = if before == LoopState::Paused { "resumed" } else { "paused" };
            info!("engine", "{change} on tick {}", self.game.ticks());
        }
    }

    fn run_ticks(&mut self, due: u32, play: &Play) -> Result<(), Error> {
        for left in (0..due).rev() {
            if self.held.is_some() || self.game.overlay.playback.pauses == Some(true) || play.is_over(self.game) {
                // The poses that were captured are from an earlier frame.
                self.game.stack.all_mut().for_each(|scene| scene.picture.history.clear());
                break;
            }
            if left == 0 {
                self.game.capture_poses();
            }
            self.game.screen = Screen { size: self.window.screen_size() };
            let was_replaying = self.game.is_replaying();
            self.game.tick(Loads::Leave)?;
            // The player's hands are not on the controls.
            if was_replaying && !self.game.is_replaying() && self.game.looped().is_none() {
                self.hold(Some(Hold::Key));
            }
            if std::mem::take(&mut self.game.services.pause_requested) && !play.is_over(self.game) {
                self.hold(Some(Hold::Fault));
                warn!("engine", "save a fix, or press F8, to go on");
            }
        }
        Ok(())
    }

    /// A desktop may refuse either of these, which is no reason to end the game.
    fn follow_requests(&mut self) {
        if let Some(Err(error)) = self.game.fullscreen_requested.take().map(|full| self.window.set_fullscreen(full)) {
            warn!("engine", "{error}");
        }
        let is_played = self.held.is_none() && !self.game.overlay.is_inspecting() && !self.game.is_in_the_past();
        let relative = self.game.services.input.relative_mouse() && is_played;
        if relative != self.window.relative_mouse()
            && let Err(error) = self.window.set_relative_mouse(relative)
        {
            warn!("engine", "{error}");
            self.game.services.input.set_relative_mouse(!relative);
        }
    }

    fn follow_typing(&mut self) {
        let input = self.game.live_input();
        let area = input.typing_area();
        let has_moved = std::mem::replace(&mut self.typing, area) != area;
        let switched = has_moved.then(|| self.window.set_typing(area.map(|area| [area.min(), area.max()])));
        if has_moved {
            trace!("input", "text input is {}", if area.is_some() { "on" } else { "off" });
        }
        let copied = input.take_copied().map(|text| self.window.copy(&text));
        for error in switched.into_iter().chain(copied).filter_map(Result::err) {
            warn!("engine", "{error}");
        }
    }

    /// Tells whether anybody can see the frame.
    fn draw(&mut self) -> Result<bool, Error> {
        Ok(self.window.is_visible() && self.game.draw(&mut self.renderer, self.clock.alpha())?)
    }
}
