//! Random input from a keyboard, a mouse and two gamepads.

use caffeine::Game;
use caffeine::glam::Vec2;
use caffeine::input::{InputEvent, Key, MouseButton, PadAxis, PadButton, PadId, Stroke};
use caffeine::types::Screen;
use fastrand::Rng;

/// Those that play, each as often as it is wanted. Running right leads through a level.
const COMMON_KEYS: [Key; 14] = {
    use Key as K;
    [
        K::RIGHT,
        K::RIGHT,
        K::RIGHT,
        K::D,
        K::LEFT,
        K::SPACE,
        K::SPACE,
        K::SPACE,
        K::UP,
        K::DOWN,
        K::DOWN,
        K::TAB,
        K::ENTER,
        K::ENTER,
    ]
};
const LONGEST_PRESS: u32 = 40;

#[derive(Default)]
pub(super) struct Hands {
    /// Each with the ticks until it comes.
    releases: Vec<(u32, InputEvent)>,
}

impl Hands {
    /// Gives a game the input of one tick, and returns the number of events. Only with `may_pause` has it Escape and Start.
    pub(super) fn play(&mut self, game: &mut Game, random: &mut Rng, may_pause: bool) -> usize {
        self.releases.iter_mut().for_each(|(ticks, _)| *ticks -= 1);
        let mut events = Vec::from_iter(self.releases.extract_if(.., |(ticks, _)| *ticks == 0).map(|(_, event)| event));
        let (pad, place) = (PadId(random.u32(1..=2)), Vec2::new(random.f32(), random.f32()));
        let (ticks, screen) = (random.u32(1..=LONGEST_PRESS), game.world().resource::<Screen>().size);
        let mut press = |event: &dyn Fn(bool) -> InputEvent| {
            self.releases.push((ticks, event(false)));
            event(true)
        };
        let key = |key| move |pressed| InputEvent::Key { key, pressed };
        let motion = |share: Vec2| InputEvent::MouseMotion { position: share * screen, delta: place * 40.0 - 20.0 };
        match random.u32(..2000) {
            0..200 => events.push(press(&key(random.choice(COMMON_KEYS).unwrap()))),
            200..204 if may_pause => events.push(press(&key(Key::ESCAPE))),
            // The function keys are the overlay's and the timeline's, and would stop the game.
            204..230 => {
                let is_free = |key: &Key| *key != Key::ESCAPE && !(Key::F1..=Key::F12).contains(key);
                events.extend(Key::from_scancode(random.u32(..256)).filter(is_free).map(|any| press(&key(any))));
            }
            230..250 => events.push(InputEvent::Stroke(Stroke::Char(
                random.choice("a Z7é→中\u{301}".chars().collect::<Vec<_>>()).unwrap(),
            ))),
            250..400 => events.push(motion(place * 1.2 - 0.1)),
            // Menus are in the middle.
            400..450 => {
                let button = if random.bool() { MouseButton::Left } else { *random.choice(MouseButton::ALL).unwrap() };
                events.push(motion(place * Vec2::new(0.4, 1.0) + Vec2::X * 0.3));
                events.push(press(&|pressed| InputEvent::MouseButton { button, pressed }));
            }
            450..470 => events.push(InputEvent::MouseWheel { delta: place * 6.0 - 3.0 }),
            470..540 => {
                let button = random.choice(PadButton::ALL).copied().filter(|&it| may_pause || it != PadButton::Start);
                events.extend(button.map(|button| press(&|pressed| InputEvent::PadButton { pad, button, pressed })));
            }
            540..600 => {
                let (axis, tilt) = (*random.choice(PadAxis::ALL).unwrap(), place.x * 2.0 - 1.0);
                events.push(press(&|is_on| InputEvent::PadAxis { pad, axis, value: if is_on { tilt } else { 0.0 } }));
            }
            600..606 => events.push(InputEvent::PadConnected { pad }),
            606..608 => events.push(InputEvent::PadDisconnected { pad }),
            608 => events.push(InputEvent::FocusLost),
            _ => {}
        }
        events.iter().for_each(|&event| game.push_input(event));
        events.len()
    }

    pub(super) fn let_go(&mut self, game: &mut Game) {
        self.releases.drain(..).for_each(|(_, event)| game.push_input(event));
    }
}
