use caffeine_diagnostics::excerpt;

const MAX_LENGTH: usize = 64;

/// A string that cannot name a package or a guest.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "`{0}` is not a valid name: use letters, digits, `-` and `_`, starting with a letter or a digit, \
     and at most {MAX_LENGTH} bytes"
)]
pub struct NameError(String);

/// Checks the name of a package or a guest.
///
/// Names become parts of file names, of types (`package.Name`) and of paths (`package:path`), hence
/// the few signs.
pub fn check_name(name: &str) -> Result<(), NameError> {
    let valid = name.len() <= MAX_LENGTH
        && name.starts_with(char::is_alphanumeric)
        && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'));
    if valid { Ok(()) } else { Err(NameError(excerpt(name))) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_alphabet_is_enforced() {
        for good in ["a", "2048", "Low-gravity_2", "café", "ゲーム", &"x".repeat(64)] {
            assert_eq!(check_name(good), Ok(()));
        }
        for bad in ["", "-a", "a.b", "a:b", "a/b", "a b", "a☕", &"x".repeat(65)] {
            assert_eq!(check_name(bad), Err(NameError(bad.into())));
        }
    }
}
