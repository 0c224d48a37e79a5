//! What a mod requests, within what its game allows. It knows names only; `caffeine-scene` says what needs which.

use std::fmt;

use caffeine_diagnostics::{Problem, excerpt, suggest};

use crate::{Located, Manifest, Permissions, matches_pattern};

/// A kind of permission. With a name it makes one: `write:Position2D`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Right {
    /// To see a component, a resource or events.
    Read,
    /// To change a component or a resource, or to publish events.
    Write,
    /// To edit or cancel events.
    Edit,
    /// To run in the place of a system.
    Replace,
    /// To use a [`Subsystem`].
    Use,
    /// To replace or patch a file. Having the file that does it is the request.
    File,
}

impl Right {
    /// Every kind.
    pub const ALL: [Self; 6] = [Self::Read, Self::Write, Self::Edit, Self::Replace, Self::Use, Self::File];

    /// Its key under `[permissions]`, and its prefix in a game's policy.
    pub const fn word(self) -> &'static str {
        ["read", "write", "edit", "replace", "use", "file"][self as usize]
    }
}

impl fmt::Display for Right {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.word())
    }
}

macro_rules! subsystems {
    ($($case:ident $name:literal $deed:literal,)+) => {
        /// What a mod names under `use`: something with an effect beyond its own types and entities.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Subsystem {
            $(#[doc = concat!("To ", $deed, ".")] $case,)+
        }

        impl Subsystem {
            /// Every subsystem.
            pub const ALL: &[Self] = &[$(Self::$case),+];

            /// Its name in a manifest.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$case => $name,)+ }
            }

            /// What it lets a mod do, to follow "may".
            pub const fn deed(self) -> &'static str {
                match self { $(Self::$case => $deed,)+ }
            }
        }
    };
}

subsystems! {
    Entities "entities" "add components to others' entities, remove them, and link those entities as parents or children",
    Physics "physics" "have its bodies and colliders push, stop and trigger others'",
    Audio "audio" "play sounds",
    Music "music" "change the music",
    Volume "volume" "set the volumes and pause all sound",
    Ui "ui" "draw on the screen, and take input with its widgets",
    Order "order" "change the order of others' systems",
    Scenes "scenes" "open and close scenes",
    Time "time" "slow down, speed up and stop a scene's time",
    Saves "saves" "list, write, load and delete saved games",
    Swap "swap" "swap its own code",
    Mods "mods" "turn mods on and off",
    Cache "cache" "drop unused assets from memory",
    Controls "controls" "change key bindings and capture the mouse",
    Window "window" "switch to and from full screen",
    Quit "quit" "end the game",
}

/// One mod's permissions.
#[derive(Clone, Debug)]
pub struct Grants {
    requests: Permissions,
    allow: Vec<Located<String>>,
    deny: Vec<Located<String>>,
}

impl Grants {
    /// What `own` gets in `game`.
    pub fn new(own: &Manifest, game: &Manifest) -> Self {
        let policy = game.game.as_ref().map(|game| (game.mods.allow.clone(), game.mods.deny.clone()));
        let (allow, deny) = policy.unwrap_or_default();
        Self { requests: own.permissions.clone(), allow, deny }
    }

    /// Whether it is both requested and allowed.
    pub fn has(&self, right: Right, name: &str) -> bool {
        self.requests(right, name) && self.policy_allows(right, name)
    }

    /// Whether the mod asks for it. Asking to write or edit is asking to read too.
    pub fn requests(&self, right: Right, name: &str) -> bool {
        let asks = |right| self.requests.of(right).iter().any(|pattern| matches_pattern(&pattern.value, name));
        asks(right) || (right == Right::Read && (asks(Right::Write) || asks(Right::Edit)))
    }

    /// Whether the game grants it on request. What may be written or edited may be read, unless that is denied.
    pub fn policy_allows(&self, right: Right, name: &str) -> bool {
        let allows = |right| covers(&self.allow, right, name) && !self.policy_denies(right, name);
        match right {
            Right::Read => {
                !self.policy_denies(right, name) && [right, Right::Write, Right::Edit].into_iter().any(allows)
            }
            Right::Write | Right::Edit => allows(right) && !self.policy_denies(Right::Read, name),
            _ => allows(right),
        }
    }

    /// Whether the game names it under `deny`.
    pub fn policy_denies(&self, right: Right, name: &str) -> bool {
        covers(&self.deny, right, name)
    }

    /// The requests that come to nothing. One with a `*` gets what it can.
    pub(super) fn objections(&self, own: &Manifest) -> Vec<Problem> {
        let subsystems = || Subsystem::ALL.iter().map(|subsystem| subsystem.name());
        let objection = |right, request: &Located<String>| {
            let name = request.value.as_str();
            let cause = if right == Right::Use && !subsystems().any(|known| matches_pattern(name, known)) {
                format!("this engine has no subsystem `{}`{}", excerpt(name), suggest(name, subsystems()))
            } else if !name.contains('*') && !self.policy_allows(right, name) {
                format!("the game does not grant `{right}:{}` to mods", excerpt(name))
            } else {
                return None;
            };
            Some(own.problem(request, cause))
        };
        let of = |right| self.requests.of(right).iter().filter_map(move |request| objection(right, request));
        Right::ALL.into_iter().flat_map(of).collect()
    }
}

fn covers(rules: &[Located<String>], right: Right, name: &str) -> bool {
    let pattern =
        |rule: &Located<String>| Some(matches_pattern(rule.value.strip_prefix(right.word())?.strip_prefix(':')?, name));
    rules.iter().any(|rule| rule.value == "*" || pattern(rule) == Some(true))
}
