//! Finding and reading files, and writing them whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::{Error, ErrorKind, Result, Source, bail, interrupt, limit, text};

/// A path as the user wrote it, with `~/` for the home folder.
pub fn expand(path: &str) -> PathBuf {
    match path.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => path.into(),
    }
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

/// By its extension, or by the `#!` line of one that has been made a command.
pub fn is_script(path: &Path) -> bool {
    let mut start = [0; 2];
    let mut read = || File::open(path)?.read_exact(&mut start);
    // Looking into a pipe would use up what is in it.
    extension(path) == "chs" || path.is_file() && read().is_ok() && start == *b"#!"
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
    Ok(Source::of_file(path, text::decode(&read_all(open(path)?, path)?).into_owned()))
}

/// Gives `path` the bytes that `fill` writes. If anything fails, the old file stays as it was.
pub fn write_whole(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let file = draft(path).map_err(|error| unwritable(path, error))?;
    Draft { file, path }.fill(fill)?.commit().map_err(|error| unwritable(path, error))
}

fn draft(path: &Path) -> io::Result<AtomicWriteFile> {
    // Renaming over a symbolic link would replace the link, and over a protected file succeed.
    let target = match path.canonicalize() {
        Ok(target) => target,
        Err(_) => {
            fs::read_link(path).map_or(path.into(), |link| path.with_file_name("").join(link))
        }
    };
    writable(&target)?;
    AtomicWriteFile::open(target)
}

/// What is at `path` now, unless it must not be written to.
fn writable(path: &Path) -> io::Result<Option<fs::Metadata>> {
    match fs::metadata(path) {
        Ok(old) if !old.is_file() => Err(io::Error::other("it is not an ordinary file")),
        Ok(old) if old.permissions().readonly() => Err(io::Error::other("it is read-only")),
        old => Ok(old.ok()),
    }
}

fn unwritable(path: &Path, error: io::Error) -> Error {
    let cause = match error.kind() {
        io::ErrorKind::NotFound => Error::new("its folder does not exist"),
        _ => error.into(),
    };
    cause.about(format_args!("cannot write {}", path.display()))
}

/// Adds the bytes that `fill` writes to a file. If anything fails, they are taken off again.
pub fn append_whole(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let open = || {
        let length = writable(path)?.map_or(0, |old| old.len());
        Ok((File::options().append(true).open(path)?, length))
    };
    let (file, length) = open().map_err(|error| unwritable(path, error))?;
    let filled = Draft { file: &file, path }.fill(fill).map(drop);
    filled.inspect_err(|_| drop(file.set_len(length)))
}

/// A file in the making, whose errors name it.
struct Draft<'a, W> {
    file: W,
    path: &'a Path,
}

impl<W: Write> Draft<'_, W> {
    fn fill(self, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<W> {
        let mut out = BufWriter::with_capacity(64 << 10, self);
        fill(&mut out)?;
        let draft = out.into_inner().map_err(io::IntoInnerError::into_error)?;
        interrupt::check().map(|()| draft.file)
    }
}

impl<W: Write> Write for Draft<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).map_err(|error| io::Error::other(unwritable(self.path, error)))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Adds a line to a text file in that file's own encoding and line ending.
pub fn append_line(path: &Path, line: &str) -> Result<()> {
    let old = read_all(open(path)?, path)?;
    let text = text::decode(&old);
    let ending = ["\r\n", "\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n");
    let unended = !text.is_empty() && !text.ends_with(['\n', '\r']);
    let added = format!("{}{line}{ending}", if unended { ending } else { "" });
    // encoding_rs decodes UTF-16 but does not write it.
    let added: Vec<u8> = match text::encoding_of(&old) {
        e if e == encoding_rs::UTF_16LE => {
            added.encode_utf16().flat_map(u16::to_le_bytes).collect()
        }
        e if e == encoding_rs::UTF_16BE => {
            added.encode_utf16().flat_map(u16::to_be_bytes).collect()
        }
        encoding => encoding.encode(&added).0.into_owned(),
    };
    append_whole(path, |out| Ok(out.write_all(&added)?))
}
