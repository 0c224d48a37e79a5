use crate::{Binding, Control, map::Name, rebind::MAX_BINDINGS};

/// A name or a binding that makes no sense. Strings from outside are cut short and printable.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum InputError {
    /// No action has this name.
    #[error("unknown action `{name}`{hint}")]
    UnknownAction {
        /// What was asked for.
        name: String,
        /// A ready suffix with what may have been meant.
        hint: String,
    },
    /// No axis has this name.
    #[error("unknown axis `{name}`{hint}")]
    UnknownAxis {
        /// What was asked for.
        name: String,
        /// A ready suffix with what may have been meant.
        hint: String,
    },
    /// No key, button, stick or wheel has this name.
    #[error("unknown key or control `{name}`{hint}")]
    UnknownControl {
        /// What was asked for.
        name: String,
        /// A ready suffix with what may have been meant.
        hint: String,
    },
    /// A control that moves both ways was used where one that is down or up is needed.
    #[error("`{0}` moves both ways, so it is not a button; {cure}", cure = .0.button_advice())]
    NotAButton(Control),
    /// What stands before a `*` is no usable number.
    #[error("`{0}` is not a scale; write a number other than 0 from -1000 to 1000, as in `0.5*MouseWheelY`")]
    BadScale(String),
    /// An action's binding has a minus sign or a scale.
    #[error("an action takes no sign or scale; write `{plain}` for `{0}`, or make this an axis", plain = .0.origin())]
    ScaledAction(Binding),
    /// An action is bound to an action.
    #[error("only an axis can be bound to an action, and `{0}` is none; list the buttons")]
    NestedAction(String),
    /// The name cannot be given to an action or an axis.
    #[error("`{0}` cannot name an action or an axis: use 1 to {max} bytes of text, without control characters", max = Name::MAX_BYTES)]
    BadName(String),
    /// One action or axis has more bindings than anyone could want.
    #[error("`{0}` has more than {MAX_BINDINGS} bindings")]
    TooManyBindings(String),
}
