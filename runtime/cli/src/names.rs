//! From a folder's name, which may be anything, to the names of a project.

/// Rust's keywords, and crates that a guest is linked with.
const RESERVED: &str = "abstract alloc as async await become box break caffeine caffeine-derive caffeine-schema \
    caffeine-sdk const continue core crate do dyn else enum extern false final fn for gen glam if impl in let loop \
    macro match mod move mut override priv proc-macro pub ref return self serde static std struct super test trait \
    true try type typeof unsafe unsized use virtual where while yield";

const LONGEST: usize = 48;

pub(crate) struct Names {
    /// Lower-case ASCII words joined by `-`, starting with a letter.
    package: String,
    /// Escaped to stand between double quotes in TOML, JSON and Rust alike.
    title: String,
}

impl Names {
    pub(crate) fn from_folder(folder: &str) -> Self {
        let words = folder.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let mut package = words.collect::<Vec<_>>().join("-").to_ascii_lowercase();
        package.truncate(LONGEST);
        if !package.starts_with(|c: char| c.is_ascii_alphabetic()) {
            package.insert_str(0, "game-");
        }
        package.truncate(package.trim_end_matches('-').len());
        if RESERVED.split(' ').any(|word| word == package) {
            package.push_str("-game");
        }

        // rustc refuses the marks that change the direction of text, even in a comment.
        let unwanted = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        let title = match folder.replace(unwanted, " ").trim() {
            "" => package.clone(),
            title => title.replace('\\', "\\\\").replace('"', "\\\""),
        };
        Self { package, title }
    }

    /// A mod cannot have its game's name.
    pub(crate) fn apart_from(mut self, game: &str) -> Self {
        if self.package == game {
            self.package.push_str("-mod");
        }
        self
    }

    pub(crate) fn fill(&self, template: &str) -> String {
        // The title goes last, since it may itself look like a placeholder.
        template
            .replace("{{name}}", &self.package)
            .replace("{{crate}}", &self.package.replace('-', "_"))
            .replace("{{title}}", &self.title)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folders_give_usable_names() {
        for (folder, expected) in [
            ("My Game!", "my-game my_game My Game!"),
            ("2048", "game-2048 game_2048 2048"),
            ("ゲーム", "game game ゲーム"),
            ("loop", "loop-game loop_game loop"),
            ("a\"b\\\n", r#"a-b a_b a\"b\\"#),
            ("{{name}}", "name name {{name}}"),
            ("", "game game game"),
        ] {
            assert_eq!(Names::from_folder(folder).fill("{{name}} {{crate}} {{title}}"), expected);
        }
    }
}
