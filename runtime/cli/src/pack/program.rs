//! The copy of `caffeine` that players run, which may be one for another system.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use caffeine_diagnostics::Problem;

use crate::error::{Error, failed_to};

/// A program that has this code in it has these bytes in it. The licences that go with it are of this version.
static MARK: &str = concat!("a player of Caffeine ", env!("CARGO_PKG_VERSION"), " games");
/// What that starts with in every version.
const ANY_MARK: &str = "a player of Caffeine ";

const MAX_BYTES: u64 = 2 << 30;

/// ELF, and Mach-O for one processor or several.
const UNIX_STARTS: [[u8; 4]; 3] = [*b"\x7fELF", [0xcf, 0xfa, 0xed, 0xfe], [0xca, 0xfe, 0xba, 0xbe]];

/// In a PE file, where the offset of its signature is, and how far from that its `Subsystem`.
const PE_OFFSET: usize = 0x3c;
const SUBSYSTEM: usize = 4 + 20 + 68;
const WINDOWS_GUI: [u8; 2] = [2, 0];

pub(super) struct Program {
    bytes: Vec<u8>,
    is_for_windows: bool,
}

impl Program {
    pub(super) fn read(path: &Path) -> Result<Self, Error> {
        let refuse = |cause: &str| {
            let cure = concat!("give `--runtime` the program of Caffeine ", env!("CARGO_PKG_VERSION"), ", unpacked");
            Error::from(Problem::new(path.display(), format!("{cause}; {cure}")))
        };
        let metadata = fs::metadata(path).map_err(failed_to("read", path))?;
        if !metadata.is_file() || metadata.len() > MAX_BYTES {
            return Err(refuse("it is no program"));
        }
        let mut bytes = Vec::new();
        File::open(path).and_then(|mut file| file.read_to_end(&mut bytes)).map_err(failed_to("read", path))?;
        Self::new(bytes).map_err(refuse)
    }

    fn new(mut bytes: Vec<u8>) -> Result<Self, &'static str> {
        let is_for_windows = match bytes.first_chunk().copied().unwrap_or([0; 4]) {
            start if UNIX_STARTS.contains(&start) => false,
            [b'M', b'Z', ..] if drop_console(&mut bytes).is_some() => true,
            _ => return Err("it is no program for Linux, macOS or Windows"),
        };
        if !holds(&bytes, std::hint::black_box(MARK)) {
            return Err("it is not this version of `caffeine`");
        }
        Ok(Self { bytes, is_for_windows })
    }

    pub(super) fn ending(&self) -> &'static str {
        if self.is_for_windows { ".exe" } else { "" }
    }

    pub(super) fn write(&self, path: &Path) -> io::Result<()> {
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o755);
        options.write(true).create_new(true).open(path)?.write_all(&self.bytes)
    }
}

/// Whether a file is a `caffeine` of any version and name, for any system.
pub(super) fn is_engine(path: &Path) -> bool {
    let read = || {
        let (mut file, mut start, mut rest) = (File::open(path)?.take(MAX_BYTES), [0; 4], Vec::new());
        file.read_exact(&mut start)?;
        if UNIX_STARTS.contains(&start) || start.starts_with(b"MZ") {
            file.read_to_end(&mut rest)?;
        }
        io::Result::Ok(rest)
    };
    path.is_file() && read().is_ok_and(|bytes| holds(&bytes, ANY_MARK))
}

fn holds(bytes: &[u8], text: &str) -> bool {
    let text = text.as_bytes();
    bytes.windows(text.len()).any(|window| window[0] == text[0] && window == text)
}

/// Windows would open a console behind the game's window.
fn drop_console(program: &mut [u8]) -> Option<()> {
    let offset = u32::from_le_bytes(*program.get(PE_OFFSET..)?.first_chunk()?);
    let headers = program.get_mut(offset as usize..).filter(|headers| headers.starts_with(b"PE\0\0"))?;
    *headers.get_mut(SUBSYSTEM..)?.first_chunk_mut()? = WINDOWS_GUI;
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn console_program() -> Vec<u8> {
        let mut bytes = vec![0; 0x200];
        bytes[..2].copy_from_slice(b"MZ");
        bytes[0x3c] = 0x80;
        bytes[0x80..0x82].copy_from_slice(b"PE");
        bytes[0xdc] = 3;
        [&bytes, MARK.as_bytes()].concat()
    }

    #[test]
    fn a_program_for_windows_loses_its_console_and_nothing_else() {
        let (program, mut expected) = (Program::new(console_program()).unwrap(), console_program());
        expected[0xdc] = 2;
        assert_eq!((program.ending(), program.bytes), (".exe", expected));
    }

    #[test]
    fn one_that_is_cut_short_or_points_anywhere_is_refused() {
        let whole = console_program();
        for length in 0..whole.len() {
            assert!(Program::new(whole[..length].to_vec()).is_err(), "{length}");
        }
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..1000 {
            let (mut bytes, offset) = (whole.clone(), random.u32(..) >> random.u32(..32));
            bytes[0x3c..0x40].copy_from_slice(&offset.to_le_bytes());
            assert_eq!(Program::new(bytes).is_ok(), offset == 0x80, "{offset}");
        }
    }
}
