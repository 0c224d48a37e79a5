//! What a mod may do, in plain words.

use super::Check;
use super::findings::line;
use super::names::Names;
use caffeine_package::{Change, Located, Manifest, Mod, PackagePath, Right, Subsystem, matches_pattern};
use caffeine_schema::Role;
use std::collections::BTreeMap;

/// More files than this in one folder are counted, and not named.
const MAX_NAMED: usize = 8;

impl Check {
    pub(super) fn permissions(&self, of: &Mod, names: &Names) -> String {
        let (manifest, grants) = (of.manifest(), of.grants());
        let (mut granted, mut denied) = (Vec::new(), Vec::new());
        for guest in &manifest.guests {
            let scenes =
                if guest.scenes.iter().any(|it| it.value == "*") { "every scene".into() } else { list(&guest.scenes) };
            granted.push(format!("run its guest `{}` in {scenes}, with types and entities of its own", guest.name));
        }
        for right in Right::ALL {
            let known = names.of(right);
            for pattern in manifest.permissions.of(right).iter().map(|request| request.value.as_str()) {
                let fitting = known.iter().copied().filter(|name| matches_pattern(pattern, name));
                let is_wide = pattern.contains('*') && right != Right::Use;
                let named: Vec<_> =
                    if pattern.contains('*') || right == Right::Use { fitting.collect() } else { vec![pattern] };
                let (allowed, refused): (Vec<&str>, Vec<&str>) =
                    named.iter().partition(|name| grants.policy_allows(right, name));
                if !is_wide {
                    granted.extend(allowed.iter().map(|name| deed(right, name, names)));
                } else if !allowed.is_empty() || refused.is_empty() {
                    granted.push(
                        wide_deed(right, pattern) + if refused.is_empty() { "" } else { ", but for those denied" },
                    );
                } else {
                    denied.push(wide_deed(right, pattern));
                    continue;
                }
                denied.extend(refused.iter().map(|name| deed(right, name, names)));
            }
        }
        granted.extend(self.granted_files(of));
        for change in [Change::Replace, Change::Patch] {
            let refused = self.targets(of, change).filter(|target| !grants.policy_allows(Right::File, target.as_str()));
            denied.extend(file_deeds(change.folder(), refused));
        }
        if granted.is_empty() {
            granted.push("do nothing by itself: it has no code, and changes no file".into());
        }
        let lines = |deeds: Vec<String>| deeds.into_iter().map(|deed| line(2, deed));
        let heading = if self.is_alone { "Unless its game denies that, it may:" } else { "It may:" };
        section(heading, lines(granted)) + &section("The game denies its requests to:", lines(denied))
    }

    fn granted_files(&self, of: &Mod) -> Vec<String> {
        // Any of its folders may be the game's.
        if self.is_alone {
            return [Change::Replace, Change::Patch]
                .map(|change| file_deeds(change.folder(), self.targets(of, change)))
                .concat();
        }
        let (library, targets) = (self.library(), |change| of.changes(change).keys().cloned());
        let is_new = |target: &PackagePath| library.package(target).is_ok() && !library.has(target);
        let (added, replaced): (Vec<_>, Vec<_>) = targets(Change::Replace).partition(is_new);
        [file_deeds("replace", replaced), file_deeds("add", added), file_deeds("patch", targets(Change::Patch))]
            .concat()
    }

    /// All that it has files for, whether or not it may change them.
    fn targets(&self, of: &Mod, change: Change) -> impl Iterator<Item = PackagePath> {
        self.files.get(of.name()).into_iter().flatten().filter_map(move |file| {
            let inner = file.local().as_str().strip_prefix(change.folder())?.strip_prefix('/')?.replacen('/', ":", 1);
            let target = PackagePath::qualified(&inner).ok()?;
            Some(if target.package()? == self.game.manifest().name { target.local() } else { target })
        })
    }
}

pub(super) fn policy(game: &Manifest) -> String {
    let Some(policy) = game.game.as_ref().map(|table| &table.mods) else { return String::new() };
    let allowed = match &policy.allow[..] {
        [] => "no permission".into(),
        rules if rules.iter().any(|rule| rule.value == "*") => "any permission that they request".into(),
        rules => format!("{} on request", list(rules)),
    };
    let denied = if policy.deny.is_empty() { String::new() } else { format!(", and never {}", list(&policy.deny)) };
    line(0, format!("Its own guests may do everything. Mods get {allowed}{denied}."))
}

/// Nothing if there are no lines.
pub(super) fn section(heading: &str, lines: impl Iterator<Item = String>) -> String {
    let lines: String = lines.collect();
    if lines.is_empty() { lines } else { format!("\n{heading}\n{lines}") }
}

fn list(items: &[Located<String>]) -> String {
    let quoted: Vec<_> = items.iter().map(|item| format!("`{}`", item.value)).collect();
    if quoted.is_empty() { "its own scenes".into() } else { quoted.join(", ") }
}

fn deed(right: Right, name: &str, names: &Names) -> String {
    match (right, names.types.get(name)) {
        (Right::Read, Some(Role::Component)) => format!("read `{name}` of any entity"),
        (Right::Read, Some(Role::Event)) => format!("receive `{name}` events"),
        (Right::Read, _) => format!("read `{name}`"),
        (Right::Write, Some(Role::Component)) => format!("read and change `{name}` of any entity"),
        (Right::Write, Some(Role::Event)) => format!("receive and publish `{name}` events"),
        (Right::Write, _) => format!("read and change `{name}`"),
        (Right::Edit, _) => format!("receive, edit and cancel `{name}` events"),
        (Right::Replace, _) => format!("run a system of its own in the place of `{name}`"),
        (Right::Use | Right::File, _) => {
            Subsystem::ALL.iter().find(|it| it.name() == name).map_or(name, |it| it.deed()).into()
        }
    }
}

fn wide_deed(right: Right, pattern: &str) -> String {
    let fitting = if pattern == "*" { String::new() } else { format!(" that fit `{pattern}`") };
    match right {
        Right::Read => format!("read all components, resources and events{fitting}"),
        Right::Write => format!("read, change and publish all components, resources and events{fitting}"),
        Right::Edit => format!("receive, edit and cancel all events{fitting}"),
        _ => format!("run systems of its own in the place of any{fitting}"),
    }
}

fn file_deeds(verb: &str, files: impl IntoIterator<Item = PackagePath>) -> Vec<String> {
    let mut folders = BTreeMap::<String, Vec<_>>::new();
    for file in files {
        let folder = file.as_str().rfind(['/', ':']).map_or("./", |end| &file.as_str()[..=end]);
        folders.entry(folder.into()).or_default().push(file);
    }
    let deeds = |(folder, files): (String, Vec<_>)| match files.len() {
        count if count > MAX_NAMED => vec![format!("{verb} {count} files in {folder}")],
        _ => files.iter().map(|file| format!("{verb} {file}")).collect(),
    };
    folders.into_iter().flat_map(deeds).collect()
}
