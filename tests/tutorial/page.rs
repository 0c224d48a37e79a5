//! The code blocks of a Markdown page.
//!
//! A fence's second word, which renderers do not show, makes its block an edit: `append=FILE` or `patch=FILE`.

/// What a block asks of the reader.
#[derive(Debug, PartialEq)]
pub(super) enum Role {
    Commands,
    Output,
    Append(String),
    Patch(String),
}

#[derive(Debug)]
pub(super) struct Block {
    pub(super) role: Role,
    pub(super) text: String,
    /// The heading that it is under.
    pub(super) section: String,
}

pub(super) struct Page {
    pub(super) blocks: Vec<Block>,
    /// What the prose has between backticks.
    pub(super) quoted: Vec<String>,
}

impl Page {
    /// Refuses a block that it could not follow.
    pub(super) fn parse(markdown: &str) -> Self {
        let (mut page, mut section) = (Self { blocks: Vec::new(), quoted: Vec::new() }, "");
        let mut lines = markdown.lines();
        while let Some(line) = lines.next() {
            if let Some(info) = line.strip_prefix("```") {
                let text = lines.by_ref().take_while(|line| *line != "```").flat_map(|line| [line, "\n"]).collect();
                page.blocks.push(Block { role: role(info), text, section: section.into() });
                continue;
            }
            let is_code = line.starts_with("    ") || ["```", "~~~", "<pre"].iter().any(|mark| line.contains(mark));
            assert!(!is_code, "only a plain fence can be followed: {line}");
            section = line.strip_prefix("## ").unwrap_or(section);
            page.quoted.extend(line.split('`').skip(1).step_by(2).map(String::from));
        }
        page
    }
}

fn role(info: &str) -> Role {
    match info.split([' ', '=']).collect::<Vec<_>>()[..] {
        ["sh"] => Role::Commands,
        ["text"] => Role::Output,
        [_, "append", file] => Role::Append(file.into()),
        ["diff", "patch", file] => Role::Patch(file.into()),
        _ => panic!("nothing says what to do with the block ```{info}"),
    }
}

/// Applies a diff whose hunks are parted by `@@` lines. Each must fit in just one place, for a reader to find it.
pub(super) fn patched(text: &str, diff: &str) -> String {
    diff.split("@@\n").fold(text.into(), |text, hunk| {
        let without = |sign: char| -> String {
            hunk.lines().filter(|line| !line.starts_with(sign)).flat_map(|line| ["\n", &line[1..]]).collect()
        };
        let (old, new) = (without('+') + "\n", without('-') + "\n");
        assert_eq!(text.matches(&old).count(), 1, "the places for{old}in:\n{text}");
        text.replace(&old, &new)
    })
}
