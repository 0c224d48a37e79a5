use crate::excerpt;

/// Longer names are not compared: the distance is quadratic, and a guest chooses the name.
const MAX_COMPARED_BYTES: usize = 256;
const MAX_LISTED: usize = 12;

/// The end of a message about an unknown name: ``; did you mean `x`?`` if one of `valid` is close,
/// otherwise a short list of them, and nothing if there are none.
pub fn suggest(wrong: &str, valid: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let valid: Vec<_> = valid.into_iter().collect();
    let quote = |name: &str| format!("`{}`", excerpt(name));
    if let Some(name) = nearest(wrong, &valid) {
        return format!("; did you mean {}?", quote(name.as_ref()));
    }
    let listed = valid.iter().take(MAX_LISTED).map(|name| quote(name.as_ref()));
    let listed = listed.collect::<Vec<_>>().join(", ");
    match valid.len() {
        0 => String::new(),
        1 => format!("; expected {listed}"),
        2..=MAX_LISTED => format!("; expected one of {listed}"),
        count => format!("; expected one of {listed} and {} more", count - MAX_LISTED),
    }
}

/// The name among `valid` that `wrong` was most likely meant to be, if any is close. The first wins a tie.
pub fn nearest<S: AsRef<str>>(wrong: &str, valid: impl IntoIterator<Item = S>) -> Option<S> {
    let wrong = fold(wrong)?;
    valid
        .into_iter()
        .filter_map(|name| Some((distance(&wrong, &fold(name.as_ref())?)?, name)))
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}

/// Letter case and word separators are the commonest slips, so they count for nothing.
fn fold(name: &str) -> Option<String> {
    (name.len() <= MAX_COMPARED_BYTES).then(|| name.to_lowercase().replace(['_', '-', ' '], ""))
}

/// The number of edits between two names, if a slip of the hand or a missing word explains it.
fn distance(a: &str, b: &str) -> Option<usize> {
    let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    let edits = strsim::osa_distance(a, b);
    let length = long.chars().count();
    let slip = edits <= (length / 3).clamp(1, 3) && edits < length;
    let part = short.len() >= 3 && (long.starts_with(short) || long.ends_with(short));
    (slip || part).then_some(edits)
}

#[cfg(test)]
mod tests {
    use super::*;

    const KEYS: [&str; 4] = ["size", "logical_size", "frame_cap", "x"];

    #[test]
    fn slips_find_their_name() {
        for (wrong, meant) in [
            ("szie", "size"),
            ("SIZE", "size"),
            ("frameCap", "frame_cap"),
            ("logical", "logical_size"),
            ("logicl-size", "logical_size"),
        ] {
            assert_eq!(suggest(wrong, KEYS), format!("; did you mean `{meant}`?"));
        }
    }

    #[test]
    fn a_far_name_gets_a_short_list() {
        assert_eq!(suggest("q", KEYS), "; expected one of `size`, `logical_size`, `frame_cap`, `x`");
        assert_eq!(suggest("q", ["size"]), "; expected `size`");
        assert_eq!(suggest("q", [""; 0]), "");
        let many = suggest("zzz", (0..100).map(|n| format!("name{n}")));
        assert!(many.ends_with("`name11` and 88 more"), "{many}");
    }

    #[test]
    fn a_huge_name_is_not_compared() {
        assert_eq!(nearest(&"size".repeat(1000), KEYS), None);
    }
}
