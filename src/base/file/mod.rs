//! Finding and reading files, and writing them whole or not at all.

mod write;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

pub use self::write::{Locked, Overwrite, Stamp, spool, write_over};
use super::{Error, ErrorKind, Result, Source, bail, encoding, limit, text};

/// A path as the user wrote it, with `~/` for the home folder.
pub fn expand(path: &str) -> PathBuf {
    match path.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => path.into(),
    }
}

/// Where chs keeps what it remembers from run to run. It may not exist yet.
pub fn state_folder() -> Option<PathBuf> {
    let folders = etcetera::choose_base_strategy().ok()?;
    Some(folders.state_dir().unwrap_or_else(|| folders.data_dir()).join("chs"))
}

/// The file to read for `path`: in the current folder, or else beside the running `script`.
pub fn locate(path: &str, script: Option<&Path>) -> Result<PathBuf> {
    let here = expand(path);
    let beside = script.and_then(Path::parent).map(|folder| folder.join(&here));
    match beside.filter(|beside| beside.exists()) {
        Some(beside) if !here.exists() => Ok(beside),
        Some(beside) if !is_same(&here, &beside) => Err(Error::new(format!(
            "`{path}` could be two files: ./{} or {}",
            here.display(),
            beside.display()
        ))
        .hint("give the whole path, or rename one of them")),
        _ => Ok(here),
    }
}

/// Whether two paths lead to one existing file.
pub fn is_same(a: &Path, b: &Path) -> bool {
    #[cfg(unix)]
    let identity = |path: &Path| {
        use std::os::unix::fs::MetadataExt;
        path.metadata().map(|file| (file.dev(), file.ino()))
    };
    #[cfg(not(unix))]
    let identity = Path::canonicalize;
    matches!((identity(a), identity(b)), (Ok(a), Ok(b)) if a == b)
}

/// The extension in lower case, or nothing.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Only such a script can be loaded by another, since that is known without opening it.
pub fn is_named_as_script(path: impl AsRef<Path>) -> bool {
    extension(path.as_ref()) == "chs"
}

/// By its extension, or by the `#!` line of one that has been made a command.
pub fn is_script(path: &Path) -> bool {
    let mut start = [0; 2];
    let mut read = || File::open(path)?.read_exact(&mut start);
    // Looking into a pipe would use up what is in it.
    is_named_as_script(path) || path.is_file() && read().is_ok() && start == *b"#!"
}

/// Names the file in an error met while reading it, and offers a neighbour if it is missing.
pub fn unreadable(path: &Path, error: io::Error) -> Error {
    let missing = error.kind() == io::ErrorKind::NotFound;
    let error = match error.kind() {
        io::ErrorKind::UnexpectedEof => Error::new("the archive is cut short"),
        _ => Error::from(error),
    };
    if error.kind() != ErrorKind::Failure {
        return error;
    }
    let hint = missing.then(|| neighbour(path)).flatten();
    error.about(format_args!("cannot read {}", path.display())).maybe_hint(hint)
}

fn neighbour(path: &Path) -> Option<String> {
    let wanted = path.file_name()?.to_str()?;
    let entries = fs::read_dir(Path::new(".").join(path.parent()?)).ok()?;
    let names: Vec<_> = entries.flatten().flat_map(|e| e.file_name().into_string()).collect();
    let names = || names.iter().map(String::as_str);
    let unextended = names().filter(|name| Path::new(name).file_stem() == Some(wanted.as_ref()));
    let name = unextended.min().or_else(|| text::closest(wanted, names()))?;
    Some(format!("did you mean `{}`?", path.with_file_name(name).display()))
}

/// All the bytes of a script or board, which is called `name` in errors.
pub fn read_all(reader: impl Read, name: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut reader = reader.take(limit::FILE_BYTES as u64 + 1);
    reader.read_to_end(&mut bytes).map_err(|error| unreadable(name, error))?;
    if bytes.len() > limit::FILE_BYTES {
        bail!("{} is larger than the limit of {} MB", name.display(), limit::FILE_BYTES >> 20);
    }
    Ok(bytes)
}

pub fn open(path: &Path) -> Result<File> {
    File::open(path).map_err(|error| unreadable(path, error))
}

/// The text of a script or board file, whatever its encoding.
pub fn read(path: &Path) -> Result<Source> {
    Ok(Source::of_file(path, String::new()).decoding(&read_all(open(path)?, path)?))
}

/// Adds a line to a text file in that file's own encoding and line ending.
pub fn append_line(path: &Path, line: &str) -> Result<()> {
    let locked = Locked::open(path)?;
    let old = read_all(locked.file(), path)?;
    let text = encoding::decode(&old);
    let ending = ["\r\n", "\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n");
    let unended = !text.is_empty() && !text.ends_with(['\n', '\r']);
    let added = format!("{}{line}{ending}", if unended { ending } else { "" });
    locked.append(&encoding::of(&old).encode(&added)[..])
}
