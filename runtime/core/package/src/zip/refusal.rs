use rawzip::ErrorKind;

/// Why a zip does not open.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("cannot be read: {0}")]
    Io(String),
    #[error("this is no zip, or its end is missing; if it was downloaded, download it again")]
    NoEnd,
    #[error("the zip's directory is damaged; get another copy of the zip")]
    Directory,
    #[error("the zip has more than {0} files and folders, which is the limit")]
    Entries(usize),
    #[error("the zip's directory has {size} bytes, and the limit is {limit}")]
    DirectorySize { size: u64, limit: u64 },
    /// With the start of the entry's name.
    #[error("the entry `{0}` {1}")]
    Entry(String, Flaw),
}

impl Refusal {
    /// The key of `[limits.mods]` that would let a mod's zip pass.
    pub(crate) fn mod_limit(&self) -> Option<&'static str> {
        match self {
            Self::Entries(_) => Some("zip_entries"),
            Self::Entry(_, Flaw::Unpacked(_)) => Some("zip_mb"),
            _ => None,
        }
    }
}

/// What is wrong with one entry.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Flaw {
    #[error("has `..` in its path, which could leave the package")]
    Climbs,
    #[error("starts at a root or a drive, outside the package")]
    Absolute,
    #[error("is a file without a name")]
    Nameless,
    #[error("is a link; zip a copy of what it leads to, as `caffeine pack` does")]
    Link,
    #[error("is in the zip twice, perhaps spelt in two ways")]
    Duplicate,
    #[error("makes one name both a file and a folder")]
    FileAndFolder,
    #[error("is encrypted; make the zip without a password")]
    Encrypted,
    #[error("is compressed with method {0}; only deflate and stored entries can be read, as `caffeine pack` writes")]
    Method(String),
    #[error("is not where the zip's directory says; get another copy of the zip")]
    Misplaced,
    #[error("shares its bytes with the entry `{0}`")]
    Overlaps(String),
    #[error("claims to have {size} bytes, which its {packed} packed bytes cannot give")]
    Size { size: u64, packed: u64 },
    #[error("takes what the zip unpacks to past the limit of {0} bytes")]
    Unpacked(u64),
}

impl From<rawzip::Error> for Refusal {
    fn from(error: rawzip::Error) -> Self {
        match error.kind() {
            ErrorKind::MissingEndOfCentralDirectory => Self::NoEnd,
            ErrorKind::IO(error) if error.kind() != std::io::ErrorKind::UnexpectedEof => Self::Io(error.to_string()),
            _ => Self::Directory,
        }
    }
}
