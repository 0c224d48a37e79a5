use std::fmt;

use caffeine_diagnostics::Problem;

/// Why a file of a package could not be read. Converts into a [`Problem`] with the same text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    /// The file, as [`Package::describe`](crate::Package::describe) names it.
    pub file: String,
    /// The cause.
    pub kind: ReadErrorKind,
}

/// The cause of a [`ReadError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadErrorKind {
    /// Nothing has that name.
    #[error("no such file{hint}")]
    Missing {
        /// A ready suffix that offers a similar name, or nothing.
        hint: String,
    },
    /// The name differs from the file's in letter case. Refused everywhere, so that a game made on
    /// Windows or macOS also runs on Linux.
    #[error("no such file, but there is `{real}`; letter case must match")]
    WrongCase {
        /// The path as it is in the package.
        real: String,
    },
    /// A symbolic link on the way leads out of the package, or nowhere.
    #[error("`{link}` is a link that does not lead to anything in the package; put a copy in its place")]
    Escapes {
        /// The link's path in the package.
        link: String,
    },
    /// A folder on the way is the game's `mods`, or another package.
    #[error("`{folder}` holds mods or another package, and is no part of the game; name a mod's file as `mod:path`")]
    Foreign {
        /// The folder's path in the game.
        folder: String,
    },
    /// It is a file of a mod that is not there.
    #[error("no mod of this name is loaded")]
    NoPackage,
    /// It is a folder, a pipe or a device.
    #[error("this is a folder or a special file, not a regular file")]
    NotAFile,
    /// It was to be listed, and is a file.
    #[error("this is a file, not a folder")]
    NotAFolder,
    /// The folder is too large to list.
    #[error("the folder has more than {} entries; spread them over several", crate::MAX_FOLDER_ENTRIES)]
    TooManyEntries,
    /// It is larger than the caller allows.
    #[error("the file has {size} bytes, and the limit is {limit}")]
    TooLarge {
        /// In bytes.
        size: u64,
        /// In bytes.
        limit: u64,
    },
    /// It is an entry of a zip, and does not unpack to what the zip's directory says.
    #[error("this entry of the zip is damaged: {0}; get another copy of the zip")]
    Damaged(&'static str),
    /// The system refused, in these words.
    #[error("cannot be read: {0}")]
    Io(String),
}

impl From<std::io::Error> for ReadErrorKind {
    fn from(error: std::io::Error) -> Self {
        error.downcast().unwrap_or_else(|error| Self::Io(error.to_string()))
    }
}

impl From<ReadError> for Problem {
    fn from(error: ReadError) -> Self {
        Self::new(error.file, error.kind.to_string())
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Problem::from(self.clone()).fmt(f)
    }
}

impl std::error::Error for ReadError {}
