//! Plain functions as systems.

use crate::app::Function;
use crate::state::States;
use caffeine_schema::{QueryDeclaration, for_tuples};
use std::any::{TypeId, type_name};

/// What a function's parameters ask for.
pub struct Needs<'a> {
    pub(crate) queries: Vec<QueryDeclaration>,
    pub(crate) events: Vec<u32>,
    pub(crate) states: &'a mut States,
    /// The resources and states that it writes.
    pub(crate) exclusive: Vec<(TypeId, &'static str)>,
    /// Whether it takes a `ResumeReason`.
    pub(crate) has_reason: bool,
}

impl<'a> Needs<'a> {
    pub(crate) fn new(states: &'a mut States) -> Self {
        Self { queries: Vec::new(), events: Vec::new(), states, exclusive: Vec::new(), has_reason: false }
    }

    pub(crate) fn write<T: 'static>(&mut self) {
        let this = (TypeId::of::<T>(), short_name::<T>());
        assert!(!self.exclusive.contains(&this), "a function takes `{}` twice to write it", this.1);
        self.exclusive.push(this);
    }
}

/// What a system can take as a parameter.
#[diagnostic::on_unimplemented(
    message = "a system cannot take `{Self}`",
    note = "it takes `Query`, `Single`, `Res`, `ResMut`, `Events` and `State`"
)]
pub trait Param: Sized + 'static {
    /// The function gives `None` to have the system passed over.
    #[doc(hidden)]
    fn prepare(needs: &mut Needs<'_>) -> impl Fn() -> Option<Self> + use<Self>;
}

/// A function of up to 12 [`Param`]s.
#[diagnostic::on_unimplemented(
    message = "this is not a system",
    note = "a system returns nothing, and takes only `Query`, `Single`, `Res`, `ResMut`, `Events` and `State`, by value"
)]
pub trait System<Params>: 'static {
    #[doc(hidden)]
    fn prepare(self, needs: &mut Needs<'_>) -> Function;
}

macro_rules! system {
    ($($param:ident)*) => {
        #[allow(non_snake_case, unused_variables)]
        impl<Body: Fn($($param),*) + 'static, $($param: Param),*> System<($($param,)*)> for Body {
            fn prepare(self, needs: &mut Needs<'_>) -> Function {
                $(let $param = $param::prepare(needs);)*
                Box::new(move || {
                    $(let Some($param) = $param() else { return };)*
                    self($($param),*);
                })
            }
        }
    };
}
for_tuples!(system);

/// `steer` for `swarm::boids::steer<T>`.
pub(crate) fn short_name<T>() -> &'static str {
    let path = type_name::<T>().split('<').next().unwrap_or_default();
    path.rsplit("::").next().unwrap_or(path)
}
