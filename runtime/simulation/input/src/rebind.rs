use caffeine_diagnostics::{Problem, excerpt};
use caffeine_package::{Manifest, NamedBindings};
use rustc_hash::FxHashSet;

use crate::map::{Kind, Name};
use crate::{Binding, InputError};

pub(crate) const MAX_BINDINGS: usize = 64;

/// New bindings for one action or axis, already checked, so that [`Input::rebind`] cannot fail.
///
/// A guest's request is checked during its call, and applied only if the call succeeds.
///
/// [`Input::rebind`]: crate::Input::rebind
#[derive(Clone, Debug, PartialEq)]
pub struct Rebind {
    pub(crate) kind: Kind,
    pub(crate) key: Name,
    pub(crate) name: String,
    pub(crate) bindings: Vec<Binding>,
}

impl Rebind {
    /// Binds the action `name`, new or not, to exactly these buttons.
    pub fn action(name: &str, bindings: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, InputError> {
        Self::parse(Kind::Action, name, bindings)
    }

    /// Binds the axis `name`, new or not, to exactly these controls.
    pub fn axis(name: &str, bindings: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, InputError> {
        Self::parse(Kind::Axis, name, bindings)
    }

    /// The name of the action or axis, as it was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it binds an axis, and not an action.
    pub fn is_axis(&self) -> bool {
        self.kind == Kind::Axis
    }

    /// The bindings, as texts that [`action`](Self::action) or [`axis`](Self::axis) reads back to the same.
    pub fn bindings(&self) -> Vec<String> {
        self.bindings.iter().map(Binding::to_string).collect()
    }

    pub(crate) fn parse(
        kind: Kind,
        name: &str,
        bindings: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, InputError> {
        let mut rebind = Self::unbound(kind, name)?;
        for text in bindings {
            rebind.push(text.as_ref())?;
        }
        Ok(rebind)
    }

    /// Everything under `[input.actions]` and `[input.axes]`.
    pub(crate) fn of_manifest(manifest: &Manifest) -> Result<Vec<Self>, Problem> {
        let input = &manifest.input;
        let mut all = Vec::new();
        for (kind, entries) in [(Kind::Action, &input.actions), (Kind::Axis, &input.axes)] {
            let mut seen = FxHashSet::default();
            for NamedBindings { name, bindings } in entries {
                let mut rebind =
                    Self::unbound(kind, &name.value).map_err(|error| manifest.problem(name, error.to_string()))?;
                if !seen.insert(rebind.key) {
                    let message = format!("`{}` is bound twice; letter case does not count", name.value);
                    return Err(manifest.problem(name, message));
                }
                for text in bindings {
                    rebind.push(&text.value).map_err(|error| manifest.problem(text, error.to_string()))?;
                }
                all.push(rebind);
            }
        }
        Ok(all)
    }

    fn unbound(kind: Kind, name: &str) -> Result<Self, InputError> {
        let key = Name::new(name).ok_or_else(|| InputError::BadName(excerpt(name)))?;
        Ok(Self { kind, key, name: name.to_owned(), bindings: Vec::new() })
    }

    fn push(&mut self, text: &str) -> Result<(), InputError> {
        if self.bindings.len() == MAX_BINDINGS {
            return Err(InputError::TooManyBindings(excerpt(&self.name)));
        }
        let binding: Binding = text.parse()?;
        if self.kind == Kind::Action {
            let control = binding.control().ok_or_else(|| InputError::NestedAction(excerpt(&self.name)))?;
            if !control.is_button() {
                return Err(InputError::NotAButton(control));
            }
            if binding.scale() != 1.0 {
                return Err(InputError::ScaledAction(binding));
            }
        }
        self.bindings.push(binding);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rebind_can_be_made_again_from_its_parts() {
        let action = Rebind::action("Dash", ["return", "Pad2A"]).unwrap();
        let axis = Rebind::axis("Zoom", ["-q", "+e", ".1 * mousewheely", "-2*2"]).unwrap();
        assert_eq!((action.is_axis(), axis.is_axis()), (false, true));
        assert_eq!(Rebind::action(action.name(), action.bindings()), Ok(action));
        assert_eq!(Rebind::axis(axis.name(), axis.bindings()), Ok(axis));
    }
}
