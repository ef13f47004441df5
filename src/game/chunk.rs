//! A stretch of a file's text, shared by the games that lie in it.

use std::sync::{Arc, Mutex, PoisonError};

use crate::base::encoding::Encoding;
use crate::base::text;
use crate::notation::Format;

#[derive(Debug)]
pub struct Chunk {
    pub file: Arc<str>,
    pub format: Format,
    pub text: String,
    /// Where it was read, unless it has been copied or translated since.
    pub origin: Option<ByteOrigin>,
    first_line: usize,
    /// An offset and the line ends before it, so that games asked in order are counted once.
    counted: Mutex<(usize, usize)>,
}

/// The bytes of an input that a text was made from.
#[derive(Clone, Copy, Debug)]
pub struct ByteOrigin {
    pub offset: u64,
    pub length: usize,
    /// What they were decoded from, if they are not the text's own.
    pub encoding: Option<Encoding>,
}

impl Chunk {
    pub fn new(file: Arc<str>, format: Format, text: String, first_line: usize) -> Arc<Chunk> {
        Chunk::read_from(None, file, format, text, first_line)
    }

    pub fn read_from(
        origin: Option<ByteOrigin>,
        file: Arc<str>,
        format: Format,
        text: String,
        first_line: usize,
    ) -> Arc<Chunk> {
        Arc::new(Chunk { file, format, text, origin, first_line, counted: Mutex::default() })
    }

    pub fn line_at(&self, offset: usize) -> usize {
        let mut counted = self.counted.lock().unwrap_or_else(PoisonError::into_inner);
        let (start, before) =
            Some(*counted).filter(|&(start, _)| start <= offset).unwrap_or_default();
        *counted = (offset, before + text::count_line_ends(&self.text.as_bytes()[start..offset]));
        self.first_line + counted.1
    }
}
