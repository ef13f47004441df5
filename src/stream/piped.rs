//! Reads that may block for ever, put behind a channel so that Ctrl-C can end the wait.

use std::io::{self, BufRead, Cursor, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;

use crate::base::{Result, bail, encoding, interrupt, limit};

type PipedBytes = io::Result<Vec<u8>>;

pub(super) struct Piped {
    chunks: Receiver<PipedBytes>,
    chunk: Cursor<Vec<u8>>,
}

struct Sink(SyncSender<PipedBytes>);

impl Piped {
    /// Reads what `produce` writes on a thread of its own.
    pub fn from(produce: impl FnOnce(&mut dyn Write) -> io::Result<()> + Send + 'static) -> Piped {
        let (sender, chunks) = sync_channel(16);
        let mut sink = Sink(sender.clone());
        let spawned = thread::Builder::new().spawn(move || {
            if let Err(error) = produce(&mut sink) {
                sink.0.send(Err(error)).ok();
            }
        });
        if let Err(error) = spawned {
            sender.send(Err(error)).ok();
        }
        Piped { chunks, chunk: Cursor::default() }
    }
}

/// Copies in pieces large enough for the channel to cost nothing.
pub(super) fn pour(from: impl Read, to: &mut dyn Write) -> io::Result<()> {
    io::copy(&mut io::BufReader::with_capacity(64 << 10, from), to).map(drop)
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(Ok(bytes.to_vec())).map_err(|_| io::ErrorKind::BrokenPipe)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl BufRead for Piped {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.chunk.fill_buf()?.is_empty() {
            let Some(chunk) = interrupt::receive(&self.chunks).map_err(io::Error::other)? else {
                break;
            };
            self.chunk = Cursor::new(chunk?);
        }
        self.chunk.fill_buf()
    }

    fn consume(&mut self, amount: usize) {
        self.chunk.consume(amount);
    }
}

impl Read for Piped {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?;
        self.chunk.read(buffer)
    }
}

/// Standard input, for whatever is not typed at an editing prompt.
pub struct Stdin;

static IS_SPENT: AtomicBool = AtomicBool::new(false);

impl Stdin {
    /// Whether it has been read as a file, of games or of statements.
    pub(super) fn is_spent() -> bool {
        IS_SPENT.load(Relaxed)
    }

    fn lock() -> MutexGuard<'static, Piped> {
        static SHARED: LazyLock<Mutex<Piped>> = LazyLock::new(|| {
            // Looking for a byte order mark waits for three bytes, and an answer may be shorter.
            let first_byte = || io::stdin().lock().fill_buf().map(|bytes| bytes.first().copied());
            Mutex::new(Piped::from(move |sink| match first_byte()? {
                Some(0xef..) => pour(encoding::transcoded(io::stdin()), sink),
                Some(_) => pour(io::stdin(), sink),
                // A terminal would wait for a second Ctrl-D.
                None => Ok(()),
            }))
        });
        SHARED.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The text up to the next byte that `ends` it, and that byte. `None` when there is no more.
    fn until(ends: impl Fn(&u8) -> bool) -> Result<Option<(String, Option<u8>)>> {
        let (mut stdin, mut bytes) = (Stdin::lock(), Vec::new());
        loop {
            let chunk = stdin.fill_buf()?;
            let length = chunk.iter().position(&ends).unwrap_or(chunk.len());
            let (end, is_last) = (chunk.get(length).copied(), chunk.is_empty());
            bytes.extend_from_slice(&chunk[..length]);
            stdin.consume(length + usize::from(end.is_some()));
            if bytes.len() > limit::FILE_BYTES {
                bail!("this line of input is longer than {} MB", limit::FILE_BYTES >> 20);
            }
            if end.is_some() || is_last {
                return Ok(
                    (!is_last || !bytes.is_empty()).then(|| (encoding::decode(&bytes).into(), end))
                );
            }
        }
    }

    /// The next line, whether it ends in LF, CRLF or CR.
    pub fn line() -> Result<Option<String>> {
        let Some((line, end)) = Stdin::until(|byte| b"\n\r".contains(byte))? else {
            return Ok(None);
        };
        let mut stdin = Stdin::lock();
        if end == Some(b'\r') && stdin.fill_buf()?.starts_with(b"\n") {
            stdin.consume(1);
        }
        Ok(Some(line))
    }

    /// The text up to the next space or line end, which may be nothing.
    pub fn word() -> Result<Option<String>> {
        Ok(Stdin::until(u8::is_ascii_whitespace)?.map(|(word, _)| word))
    }
}

impl Read for Stdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        IS_SPENT.store(true, Relaxed);
        Stdin::lock().read(buffer)
    }
}
