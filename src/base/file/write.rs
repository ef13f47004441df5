//! Writing a file whole or not at all, whatever stops chs and whoever else is writing it.

use std::fs::{self, File, Metadata, TryLockError};
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use tempfile::{NamedTempFile, SpooledTempFile};

use crate::base::shutdown::{self, Cleanup};
use crate::base::{Error, Result, interrupt};

/// Tells a file from any other, and from itself after a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    /// The device and the inode, where there are such things.
    identity: (u64, u64),
    length: u64,
    modified: Option<SystemTime>,
}

impl Stamp {
    /// `None` if there is no ordinary file at `path`.
    pub fn of(path: &Path) -> Option<Stamp> {
        path.metadata().ok().filter(Metadata::is_file).map(Stamp::from)
    }
}

impl From<Metadata> for Stamp {
    fn from(file: Metadata) -> Stamp {
        #[cfg(unix)]
        let identity = {
            use std::os::unix::fs::MetadataExt;
            (file.dev(), file.ino())
        };
        #[cfg(not(unix))]
        let identity = (0, 0);
        Stamp { identity, length: file.len(), modified: file.modified().ok() }
    }
}

/// What a new file may take the place of, at the moment when it is ready.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    Nothing,
    Only(Stamp),
    Anything,
    /// Anything, and with no wait for the disk: the file shows damage, and can be made again.
    Cache,
}

/// Gives `path` the bytes that `fill` writes. If anything fails, the old file stays as it was.
fn write_whole(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    write_over(path, Overwrite::Anything, fill).map(drop)
}

/// The same, unless something else than what `may` be overwritten has come there meanwhile.
pub fn write_over(
    path: &Path,
    may: Overwrite,
    fill: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<Stamp> {
    let draft = Draft::new(path).map_err(|error| unwritable(path, error))?;
    fill_buffered(draft.file.as_file(), path, fill)?;
    draft.publish(may).map_err(|error| unwritable(path, error))
}

/// A hidden file that is renamed once it is whole, and removed otherwise.
struct Draft {
    file: NamedTempFile,
    target: PathBuf,
    _on_signal: Cleanup,
}

impl Draft {
    fn new(path: &Path) -> io::Result<Draft> {
        let target = through_links(path)?;
        let old = ensure_writable(&target)?;
        let delay = shutdown::delay()?;
        let file = tempfile::Builder::new()
            .prefix(".chs-draft-")
            .make_in(nearest_folder(&target), |path| File::create_new(path))?;
        let name = file.path().to_owned();
        let on_signal = delay.then_clean(move || drop(fs::remove_file(name)));
        if let Some(old) = old {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                // Only root may give a file away, but a member of its group may keep that.
                fchown(&file, Some(old.uid()), None).ok();
                fchown(&file, None, Some(old.gid())).ok();
            }
            file.as_file().set_permissions(old.permissions())?;
        }
        Ok(Draft { file, target, _on_signal: on_signal })
    }

    fn publish(self, may: Overwrite) -> io::Result<Stamp> {
        let Draft { mut file, target, _on_signal } = self;
        if may != Overwrite::Cache {
            file.as_file().sync_all()?;
        }
        let stamp = file.as_file().metadata()?.into();
        make_folder_of(&target)?;
        let meanwhile = |what| io::Error::other(format!("another program has {what} it meanwhile"));
        let mut _locked = None;
        match may {
            Overwrite::Anything | Overwrite::Cache => {}
            Overwrite::Only(old) => {
                _locked = Some(lock(&target)?);
                if Stamp::of(&target) != Some(old) {
                    return Err(meanwhile("changed"));
                }
            }
            Overwrite::Nothing => match file.persist_noclobber(&target) {
                Ok(_) => return Ok(stamp),
                Err(_) if target.exists() => return Err(meanwhile("made")),
                // Some memory sticks and network drives can only rename plainly.
                Err(refusal) => file = refusal.file,
            },
        }
        file.persist(&target)?;
        Ok(stamp)
    }
}

/// Where a chain of symbolic links ends, though nothing be there yet. Renaming would replace a link.
fn through_links(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(link) = fs::read_link(&path) else { return Ok(path) };
        path = path.with_file_name("").join(link);
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}

/// The file's folder, or the last on the way to it that exists. The rest are made only on success.
fn nearest_folder(file: &Path) -> &Path {
    file.ancestors().skip(1).find(|folder| folder.exists()).unwrap_or(Path::new("."))
}

fn make_folder_of(file: &Path) -> io::Result<()> {
    file.parent().map_or(Ok(()), fs::create_dir_all)
}

/// What is at `path` now, unless it must not be written to. Renaming would not ask.
fn ensure_writable(path: &Path) -> io::Result<Option<Metadata>> {
    match fs::metadata(path) {
        Ok(old) if !old.is_file() => Err(io::Error::other("it is not an ordinary file")),
        Ok(old) if old.permissions().readonly() => Err(io::Error::other("it is read-only")),
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        old => Ok(old.ok()),
    }
}

fn unwritable(path: &Path, error: io::Error) -> Error {
    let cause = match error.kind() {
        // Not to be taken for a reader that has left.
        io::ErrorKind::BrokenPipe => Error::new("broken pipe"),
        _ => Error::from(error),
    };
    cause.about(format_args!("cannot write {}", path.display()))
}

fn fill_buffered(
    file: impl Write,
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let mut out = BufWriter::with_capacity(64 << 10, NamedWriter { file, path });
    fill(&mut out)?;
    out.flush()?;
    interrupt::check()
}

/// A writer whose errors name the user's file.
struct NamedWriter<'a, W> {
    file: W,
    path: &'a Path,
}

impl<W: Write> Write for NamedWriter<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).map_err(|error| io::Error::other(unwritable(self.path, error)))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// The bytes that `fill` writes, kept out of sight until they can be added to `path` in one go.
pub fn spool(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<impl Read + 'static> {
    const IN_MEMORY: usize = 4 << 20;
    ensure_writable(path).map_err(|error| unwritable(path, error))?;
    let mut bytes = SpooledTempFile::new_in(IN_MEMORY, nearest_folder(path));
    fill_buffered(&mut bytes, path, fill)?;
    bytes.rewind()?;
    Ok(bytes)
}

/// A file that no other chs changes for now. One that was missing is empty, and goes if it stays so.
pub struct Locked<'a> {
    file: File,
    path: &'a Path,
    was_missing: bool,
}

impl<'a> Locked<'a> {
    /// Waits its turn, or for Ctrl-C.
    pub fn open(path: &'a Path) -> Result<Locked<'a>> {
        lock(path).map_err(|error| unwritable(path, error))
    }

    /// For reading.
    pub fn file(&self) -> &File {
        &self.file
    }

    /// Adds the bytes to the end. If anything fails, they are taken off again.
    pub fn append(self, mut bytes: impl Read) -> Result<()> {
        let mut append = || {
            let (_delay, length) = (shutdown::delay()?, self.file.metadata()?.len());
            let mut out = BufWriter::with_capacity(256 << 10, &self.file);
            let copied = io::copy(&mut bytes, &mut out).and_then(|_| out.flush());
            // Dropping the writer would try once more to write what it holds.
            drop(out.into_parts());
            copied.inspect_err(|_| drop(self.file.set_len(length)))
        };
        append().map_err(|error| unwritable(self.path, error))?;
        self.keep();
        Ok(())
    }

    /// Gives the file these bytes in place of its own, or leaves it as it was.
    pub fn replace(self, bytes: &[u8]) -> Result<()> {
        write_whole(self.path, |out| Ok(out.write_all(bytes)?))?;
        self.keep();
        Ok(())
    }

    fn keep(mut self) {
        self.was_missing = false;
    }
}

impl Drop for Locked<'_> {
    fn drop(&mut self) {
        if self.was_missing && self.file.metadata().is_ok_and(|file| file.len() == 0) {
            through_links(self.path).and_then(fs::remove_file).ok();
        }
    }
}

fn lock(path: &Path) -> io::Result<Locked<'_>> {
    let target = through_links(path)?;
    make_folder_of(&target)?;
    loop {
        let was_missing = ensure_writable(&target)?.is_none();
        let file = File::options().read(true).append(true).create(true).open(&target)?;
        // A file system without locks has only the care that its user takes.
        while let Err(TryLockError::WouldBlock) = file.try_lock() {
            interrupt::check().map_err(io::Error::other)?;
            std::thread::sleep(Duration::from_millis(1));
        }
        // Whoever had the lock may have put another file under the name.
        if Stamp::of(&target) == Some(file.metadata()?.into()) {
            return Ok(Locked { file, path, was_missing });
        }
    }
}
