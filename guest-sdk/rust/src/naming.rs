//! What systems are called. Saved games and other packages know them by that.

/// The last two parts of a function's path. A closure is `system`, in no module.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Origin {
    module: &'static str,
    function: &'static str,
}

impl Origin {
    pub(crate) fn of(path: &'static str) -> Self {
        let mut parts = path.split('<').next().unwrap_or_default().rsplit("::");
        match (parts.next(), parts.next()) {
            (Some(function), Some(module)) if !path.ends_with('}') => Self { module, function },
            _ => Self { module: "", function: "system" },
        }
    }
}

/// Fills in the names that are empty. Functions of one name get their modules' before it, and only the same function a
/// number, so that no name depends on the order of others.
pub(crate) fn complete(names: &mut [&mut String], origins: &[Origin]) {
    let unnamed: Vec<_> = (0..names.len()).filter(|&index| names[index].is_empty()).collect();
    for &index in &unnamed {
        let Origin { module, function } = origins[index];
        let has_namesake = unnamed.iter().any(|&it| origins[it].function == function && origins[it].module != module);
        let base = if has_namesake && !module.is_empty() { format!("{module}_{function}") } else { function.into() };
        let mut all = std::iter::once(base.clone()).chain((2..).map(|number| format!("{base}{number}")));
        *names[index] = all.find(|name| names.iter().all(|other| **other != *name)).unwrap_or_default();
    }
}

/// Whether a text fits a pattern, in which `*` stands for any characters.
pub(crate) fn fits(pattern: &str, text: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == text };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inner = text.strip_prefix(start).and_then(|text| text.strip_suffix(end));
    inner.is_some_and(|inner| middle.split('*').try_fold(inner, |left, part| Some(left.split_once(part)?.1)).is_some())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn namesakes_are_told_apart_by_their_modules() {
        let paths =
            ["g::pause::choose", "g::walk<a::B>", "g::title::choose", "g::walk", "g::f::{{closure}}", "g::x::y"];
        let mut names = ["", "", "", "", "", "system"].map(String::from);
        complete(&mut names.each_mut(), &paths.map(Origin::of));
        assert_eq!(names, ["pause_choose", "walk", "title_choose", "walk2", "system2", "system"]);
    }

    #[test]
    fn a_star_stands_for_anything() {
        let fitting = ["a/b.json", "*", "a/*", "*.json", "a*b*n", "**"].map(|pattern| fits(pattern, "a/b.json"));
        let others = ["a/b", "b*", "*a", "a*n*b*", "a/b.*b.json"].map(|pattern| fits(pattern, "a/b.json"));
        assert_eq!((fitting, others), ([true; 6], [false; 5]));
    }
}
