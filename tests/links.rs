//! The links of the Markdown files lead somewhere, and every page of the manual is listed.

use crate::support::checkout;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// What builds and installs leave in a checkout.
const NOT_OURS: [&str; 3] = ["build", "node_modules", "target"];

/// The anchor that GitHub gives the first heading with this text.
pub(crate) fn anchor(heading: &str) -> String {
    let is_kept = |letter: &char| letter.is_alphanumeric() || "-_ ".contains(*letter);
    heading.trim().to_lowercase().chars().filter(is_kept).collect::<String>().replace(' ', "-")
}

#[derive(Default)]
struct Page {
    anchors: BTreeSet<String>,
    links: Vec<String>,
}

impl Page {
    fn parse(text: &str) -> Self {
        let (mut page, lines) = (Self::default(), outside_fences(text));
        for line in &lines {
            let title = line.trim_start_matches('#');
            if title.len() < line.len() && title.starts_with(' ') {
                let first = anchor(&without_targets(title));
                let mut names = std::iter::once(first.clone()).chain((1..).map(|number| format!("{first}-{number}")));
                let free = names.find(|name| !page.anchors.contains(name));
                page.anchors.extend(free);
            }
        }
        for paragraph in lines.split(|line| line.trim().is_empty()) {
            let prose = outside_code(&paragraph.join("\n"));
            let after = |opening: &'static str, end: char| {
                prose.split(opening).skip(1).filter_map(move |rest| rest.split(end).next()?.split_whitespace().next())
            };
            let defined = prose.lines().filter_map(|line| line.strip_prefix('[')?.split_once("]: "));
            let defined = defined.filter_map(|(_, rest)| rest.split_whitespace().next());
            let targets = after("](", ')').chain(after("href=\"", '"')).chain(after("src=\"", '"')).chain(defined);
            page.links.extend(targets.filter(|target| !target.contains(':')).map(String::from));
        }
        page
    }
}

/// The lines, with those of fenced code made empty.
fn outside_fences(text: &str) -> Vec<&str> {
    let mut open = None;
    let blank = |line| {
        let start = str::trim_start(line);
        let ticks = start.len() - start.trim_start_matches('`').len();
        match open {
            None if ticks < 3 => return line,
            None => open = Some(ticks),
            Some(least) if ticks >= least => open = None,
            Some(_) => {}
        }
        ""
    };
    text.lines().map(blank).collect()
}

/// A paragraph without its code spans.
fn outside_code(mut paragraph: &str) -> String {
    let mut prose = String::new();
    while let Some(start) = paragraph.find('`') {
        let inside = paragraph[start..].trim_start_matches('`');
        let ticks = &paragraph[start..paragraph.len() - inside.len()];
        prose += &paragraph[..start];
        paragraph = inside.split_once(ticks).map_or(inside, |(_, rest)| rest);
    }
    prose + paragraph
}

/// A link in a heading counts as its text.
fn without_targets(heading: &str) -> String {
    let mut parts = heading.split("](");
    let first = parts.next();
    first.into_iter().chain(parts.map(|part| part.split_once(')').map_or(part, |(_, rest)| rest))).collect()
}

/// The pages in and below `folder`, by their paths from `root`.
fn pages_in(root: &Path, folder: &Path) -> BTreeMap<PathBuf, Page> {
    let mut pages = BTreeMap::new();
    for entry in fs::read_dir(root.join(folder)).unwrap().map(Result::unwrap) {
        let name = entry.file_name().to_string_lossy().into_owned();
        let path = folder.join(&name);
        if !entry.file_type().unwrap().is_dir() {
            if name.ends_with(".md") {
                pages.insert(path, Page::parse(&fs::read_to_string(entry.path()).unwrap()));
            }
        } else if !name.starts_with('.') && !NOT_OURS.contains(&&*name) {
            pages.extend(pages_in(root, &path));
        }
    }
    pages
}

/// The file that a link on a page names, from the root, unless it is outside that; and the anchor.
fn follow<'a>(page: &Path, link: &'a str) -> Option<(PathBuf, &'a str)> {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let mut path = if file.starts_with('/') { PathBuf::new() } else { page.to_owned() };
    if !file.is_empty() {
        path.pop();
    }
    for part in file.split('/') {
        match part {
            "" | "." => {}
            ".." => path.pop().then_some(())?,
            name => path.push(name.replace("%20", " ")),
        }
    }
    Some((path, anchor))
}

fn broken_links(root: &Path) -> Vec<String> {
    let pages = pages_in(root, Path::new(""));
    let fault = |page: &Path, link: &str| match follow(page, link) {
        None => Some("leaves the repository"),
        Some((file, _)) if !root.join(&file).exists() => Some("names no file"),
        Some((_, "")) => None,
        Some((file, anchor)) => pages.get(&file).filter(|it| !it.anchors.contains(anchor)).map(|_| "names no heading"),
    };
    let links = pages.iter().flat_map(|(path, page)| page.links.iter().map(move |link| (path, link)));
    links.filter_map(|(path, link)| Some(format!("{}: {link} {}", path.display(), fault(path, link)?))).collect()
}

/// The top README lists the pages of `docs`. A folder in that has a README of its own for the rest of its pages.
fn unlisted_pages(root: &Path) -> Vec<PathBuf> {
    let pages = pages_in(root, Path::new(""));
    let is_listed = |page: &PathBuf| {
        let is_top = page.parent() == Some(Path::new("docs")) || page.ends_with("README.md");
        let index = if is_top { "README.md".into() } else { page.with_file_name("README.md") };
        let mut links = pages.get(&index).into_iter().flat_map(|index| &index.links);
        links.any(|link| follow(&index, link).is_some_and(|(file, _)| file == *page))
    };
    pages.keys().filter(|page| page.starts_with("docs") && !is_listed(page)).cloned().collect()
}

#[test]
fn every_link_leads_somewhere() {
    let broken = broken_links(&checkout());
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}

#[test]
fn every_page_of_the_manual_is_listed() {
    let unlisted = unlisted_pages(&checkout());
    assert!(unlisted.is_empty(), "no README links to {unlisted:?}");
}

#[test]
fn what_is_broken_or_unlisted_is_found() {
    let readme = "# Top\n\
        [a](docs/a.md#c-and-c) [b](docs/a.md#a-scenes-on_start--stop) [c](docs/a.md#mods-1 \"Again\")\n\
        [d](docs/a.md#see-it) [e](#top) [f](docs) [g](https://example.com/x#y) [`h`](docs/more/README.md)\n\
        `[i](in-code.md)` ``[j](`too`.md)``\n\n\
        ````md\n```\n[k](fenced.md)\n# Fenced\n```\n````\n\
        ![l](gone.png) [m\nn](docs/a.md#mods-2) [o](#fenced) [p](../out.md) <img src=\"lost.png\">\n\n[q]: away.md\n";
    let root = tempfile::tempdir().unwrap();
    fs::create_dir_all(root.path().join("docs/more")).unwrap();
    for (file, text) in [
        ("README.md", readme),
        ("docs/a.md", "# C and C++\n## A scene's `on_start` & stop\n## Mods\n### Mods\n## See [it](b.md)\n"),
        ("docs/b.md", "[up](../README.md#top) [root](/docs/a.md)"),
        ("docs/more/README.md", "[c](c.md)"),
        ("docs/more/c.md", ""),
        ("docs/more/d.md", ""),
    ] {
        fs::write(root.path().join(file), text).unwrap();
    }
    let expected = [
        "README.md: gone.png names no file",
        "README.md: docs/a.md#mods-2 names no heading",
        "README.md: #fenced names no heading",
        "README.md: ../out.md leaves the repository",
        "README.md: lost.png names no file",
        "README.md: away.md names no file",
    ];
    assert_eq!(broken_links(root.path()), expected);
    assert_eq!(unlisted_pages(root.path()), ["docs/b.md", "docs/more/d.md"].map(PathBuf::from));
}
