//! Reads that may block for ever, put behind a channel so that Ctrl-C can end the wait.

use std::io::{self, BufRead, Cursor, Read, Write};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;

use crate::base::{Result, interrupt, limit, text};

type Chunk = io::Result<Vec<u8>>;

pub(super) struct Piped {
    chunks: Receiver<Chunk>,
    chunk: Cursor<Vec<u8>>,
}

struct Sink(SyncSender<Chunk>);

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

/// Standard input, when it is not a terminal.
pub struct Stdin;

impl Stdin {
    fn lock() -> MutexGuard<'static, Piped> {
        static SHARED: LazyLock<Mutex<Piped>> =
            LazyLock::new(|| Piped::from(|sink| pour(io::stdin(), sink)).into());
        SHARED.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The next line without its end, or `None` when there are no more.
    pub fn line() -> Result<Option<String>> {
        let mut line = Vec::new();
        (&mut *Stdin::lock()).take(limit::FILE_BYTES as u64).read_until(b'\n', &mut line)?;
        Ok((!line.is_empty())
            .then(|| text::decode(&line).trim_end_matches(['\n', '\r']).to_owned()))
    }
}

impl Read for Stdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Stdin::lock().read(buffer)
    }
}
