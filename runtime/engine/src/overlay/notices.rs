//! The errors that an author has yet to fix, in the window.

use super::Deeds;
use super::card::{Message, paint_card};
use crate::game::Game;
use caffeine_graphics::Painter;
use caffeine_sandbox::ModStatus;
use caffeine_schema::Rect;
use glam::Vec2;
use std::sync::{Arc, Mutex, PoisonError};

/// An error that another thread has a game show in its window, such as that of a build. Its clones are one notice.
#[derive(Clone, Debug, Default)]
pub struct Notice(Arc<Mutex<Option<(String, String)>>>);

impl Notice {
    /// Shows this, in the place of what it showed before.
    pub fn show(&self, title: &str, text: &str) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some((title.into(), text.into()));
    }

    /// Shows nothing.
    pub fn clear(&self) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = None;
    }

    /// The title and the text that it shows.
    pub fn get(&self) -> Option<(String, String)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

#[derive(Default)]
pub(super) struct Notices {
    outside: Notice,
    /// Each with its title. The first is shown.
    troubles: Vec<(String, String)>,
    is_folded: bool,
    first_line: f32,
    /// Where it was last painted.
    area: Rect,
}

impl Notices {
    pub(super) fn new(outside: Notice) -> Self {
        Self { outside, ..Self::default() }
    }

    /// Takes what is wrong now, and tells whether anything is.
    pub(super) fn follow(&mut self, troubles: Vec<(String, String)>) -> bool {
        if troubles != self.troubles {
            *self = Self { troubles, ..Self::new(self.outside.clone()) };
        }
        !self.troubles.is_empty()
    }

    /// Tells whether the pointer is on it, and then leaves no click for the tools below.
    pub(super) fn take_input(&mut self, deeds: &mut Deeds) -> bool {
        let is_on = deeds.click.or(deeds.pointer).is_some_and(|at| self.area.contains(at));
        if is_on {
            self.is_folded ^= deeds.click.take().is_some();
            self.first_line -= std::mem::take(&mut deeds.wheel) * 3.0;
        }
        is_on
    }

    pub(super) fn paint(&mut self, screen: Vec2, painter: &mut Painter) {
        let Some((title, text)) = self.troubles.first() else { return };
        let more = if self.troubles.len() > 1 {
            format!("{} more after this. ", self.troubles.len() - 1)
        } else {
            String::new()
        };
        let hint = format!("{more}Click to {}", if self.is_folded { "unfold" } else { "fold" });
        let message = Message { title, text: if self.is_folded { "" } else { text }, hint: &hint };
        self.area = paint_card(message, screen, 1.0, &mut self.first_line, painter);
    }
}

impl Game {
    /// The titles and texts of the errors that the window shows: that of its [`Notice`], and while files are watched,
    /// all that keeps an edit from running.
    pub fn troubles(&self) -> Vec<(String, String)> {
        let mut troubles = Vec::from_iter(self.overlay.notices.outside.get());
        if !self.services.watching {
            return troubles;
        }
        for trouble in self.stack.all().flat_map(|scene| scene.troubles()) {
            troubles.extend((!troubles.contains(&trouble)).then_some(trouble));
        }
        let scenes = self.refused_files().map(|(path, cause)| (path.clone(), cause.to_owned()));
        let assets = self.services.assets.failed_reloads().into_iter().map(|(path, cause)| (path, cause.to_string()));
        troubles.extend(scenes.chain(assets).map(|(path, cause)| (format!("{path} was not reloaded"), cause)));
        if let Some(folder) = &self.mods.places.developed {
            let own = self.mods().into_iter().filter(|found| std::path::Path::new(&found.path) == folder);
            let broken = own.filter(|found| matches!(found.status, ModStatus::Failed | ModStatus::Skipped));
            troubles.extend(broken.map(|found| (format!("The mod `{}` does not load", found.name), found.reason)));
        }
        troubles
    }
}
