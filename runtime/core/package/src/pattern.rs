//! Names with wildcards.

/// Whether `text` fits `pattern`, in which `*` stands for any characters, `/` and `.` included.
pub fn matches_pattern(pattern: &str, text: &str) -> bool {
    let Some((first, rest)) = pattern.split_once('*') else { return pattern == text };
    let (middle, last) = rest.rsplit_once('*').unwrap_or(("", rest));
    let between = text.strip_prefix(first).and_then(|text| text.strip_suffix(last));
    // Taking the first place that fits leaves the most for the pieces after it.
    let after = |text| middle.split('*').try_fold(text, |text: &str, piece| Some(text.split_once(piece)?.1));
    between.and_then(after).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn by_trying_everything(pattern: &[char], text: &[char]) -> bool {
        match pattern.split_first() {
            None => text.is_empty(),
            Some(('*', rest)) => (0..=text.len()).any(|skip| by_trying_everything(rest, &text[skip..])),
            Some((first, rest)) => text.first() == Some(first) && by_trying_everything(rest, &text[1..]),
        }
    }

    #[test]
    fn it_agrees_with_trying_everything() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let mut word = |of: &[char]| (0..rng.usize(..7)).map(|_| *rng.choice(of).unwrap()).collect::<Vec<_>>();
            let (pattern, text) = (word(&['a', 'é', '*']), word(&['a', 'é']));
            let found = matches_pattern(&String::from_iter(&pattern), &String::from_iter(&text));
            assert_eq!(found, by_trying_everything(&pattern, &text), "{pattern:?} {text:?}");
        }
    }
}
