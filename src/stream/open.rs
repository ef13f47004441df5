//! A path as the bytes that it holds, whatever they are packed in.

use std::fs::File;
use std::io::{self, BufReader, Cursor, IsTerminal, Read, Seek, SeekFrom};
use std::mem::replace;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use bzip2::bufread::BzDecoder;
use flate2::bufread::GzDecoder;
use zip::ZipArchive;

use super::members::Members;
use super::piped::{Piped, Stdin, pour};
use crate::base::{Error, Progress, Result, bail, encoding, file};

type ByteReader = Box<dyn Read + Send>;

/// One file, or one member of an archive. UTF-16 has been turned into UTF-8.
pub(super) struct InputFile {
    pub name: Arc<str>,
    pub bytes: ByteReader,
    /// The ordinary file that the bytes are read from, just as it has them.
    file: Option<File>,
}

pub(super) type Inputs = Box<dyn Iterator<Item = InputFile> + Send>;

impl InputFile {
    fn new(name: &str, bytes: impl Read + Send + 'static) -> InputFile {
        InputFile { name: name.into(), bytes: Box::new(encoding::transcoded(bytes)), file: None }
    }

    /// Lets `look` read up to so many bytes, which are then still to be read.
    pub fn look_ahead<T>(
        &mut self,
        most: usize,
        look: impl FnOnce(&mut dyn Read) -> io::Result<T>,
    ) -> io::Result<T> {
        if let Some(file) = &mut self.file {
            let here = file.stream_position()?;
            let seen = look(&mut Read::take(&*file, most as u64));
            return file.seek(SeekFrom::Start(here)).and(seen);
        }
        let (mut rest, mut ahead) = (replace(&mut self.bytes, Box::new(io::empty())), Vec::new());
        rest.by_ref().take(most as u64).read_to_end(&mut ahead)?;
        let seen = look(&mut &ahead[..]);
        self.bytes = Box::new(Cursor::new(ahead).chain(rest));
        seen
    }
}

/// `-` is standard input.
pub(super) fn open(path: &Path, progress: &Arc<Progress>) -> Result<Inputs> {
    let is_stdin = path == Path::new("-");
    let name = if is_stdin { "<stdin>".into() } else { path.to_string_lossy() };
    let unreadable = |error| file::unreadable(Path::new(&*name), error);
    let mut plain = None;
    let raw: ByteReader = match path.metadata() {
        _ if is_stdin && io::stdin().is_terminal() => {
            return Err(Error::new("`-` is standard input, but nothing is piped in")
                .hint("try `cat club.pgn | chs -e 'games - | count'`"));
        }
        _ if is_stdin && Stdin::is_spent() => {
            return Err(Error::new("`-` is standard input, which has been read already")
                .hint("it serves once, for the script or for games; name a file instead"));
        }
        _ if is_stdin => Box::new(Stdin),
        Ok(kind) if !kind.is_file() => {
            let path = path.to_owned();
            Box::new(Piped::from(move |sink| pour(File::open(path)?, sink)))
        }
        _ => {
            let file = file::open(path)?;
            plain = file.try_clone().ok();
            Box::new(file)
        }
    };
    let mut raw = Metered { inner: raw, progress: progress.clone() };
    let mut magic = Vec::new();
    (&mut raw).take(4).read_to_end(&mut magic).map_err(unreadable)?;
    let whole = Cursor::new(magic.clone()).chain(raw);
    let packed = |bytes| BufReader::with_capacity(64 << 10, bytes);
    let input = match magic[..] {
        [0x1f, 0x8b, ..] => InputFile::new(
            &name,
            Members::new(packed(whole), GzDecoder::new, GzDecoder::into_inner),
        ),
        [b'B', b'Z', b'h', b'1'..=b'9'] => InputFile::new(
            &name,
            Members::new(packed(whole), BzDecoder::new, BzDecoder::into_inner),
        ),
        // The second is a skippable frame, with which the parallel compressor starts.
        [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => {
            let mut decoder = zstd::Decoder::with_buffer(packed(whole)).map_err(unreadable)?;
            decoder.window_log_max(31).map_err(unreadable)?;
            InputFile::new(&name, decoder)
        }
        [b'P', b'K', 3, 4] | [b'P', b'K', 5, 6] => return members(path),
        [] | [_] | [_, _] | [_, _, _]
            if ["gz", "bz2", "zst", "zip"].contains(&&*file::extension(path)) =>
        {
            return Err(unreadable(io::ErrorKind::UnexpectedEof.into()));
        }
        _ => InputFile { file: plain, ..InputFile::new(&name, whole) },
    };
    Ok(Box::new([input].into_iter()))
}

/// The chess files in a zip archive, in its own order.
fn members(path: &Path) -> Result<Inputs> {
    let name = path.display().to_string();
    if !path.is_file() {
        bail!("a zip archive cannot be read from a pipe");
    }
    let archive = ZipArchive::new(BufReader::new(file::open(path)?)).map_err(|error| {
        Error::new(format!("cannot read {name}: it is damaged or cut short ({error})"))
    })?;
    let all = (0..archive.len())
        .filter_map(|index| Some((index, archive.name_for_index(index)?.ok()?.into_owned())));
    // A Mac packs each file's attributes beside it, and its folders' too.
    let is_litter =
        |part: &str| part.starts_with("._") || ["__MACOSX", ".DS_Store"].contains(&part);
    let is_file =
        |name: &str| !name.ends_with(['/', '\\']) && !name.split(['/', '\\']).any(is_litter);
    let files: Vec<_> = all.filter(|(_, name)| is_file(name)).collect();
    let is_alone = files.len() == 1;
    let is_chess = |name: &str| ["pgn", "fen", "epd"].contains(&&*file::extension(name.as_ref()));
    let chosen: Vec<_> = files.into_iter().filter(|(_, name)| is_alone || is_chess(name)).collect();
    if chosen.is_empty() {
        bail!("{name} holds no .pgn, .fen or .epd file");
    }
    let archive = Arc::new(Mutex::new(archive));
    Ok(Box::new(chosen.into_iter().map(move |(index, member)| {
        let archive = archive.clone();
        let bytes = Piped::from(move |sink| {
            pour(archive.lock().unwrap_or_else(PoisonError::into_inner).by_index(index)?, sink)
        });
        InputFile::new(&format!("{name}/{member}"), bytes)
    })))
}

/// Counts the bytes that come from the disk.
struct Metered {
    inner: ByteReader,
    progress: Arc<Progress>,
}

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.inner.read(buffer)?;
        self.progress.add(count);
        Ok(count)
    }
}
