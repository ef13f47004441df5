//! A stretch of a file's text, shared by the games that lie in it.

use std::sync::{Arc, Mutex, PoisonError};

use crate::base::text;
use crate::notation::Format;

#[derive(Debug)]
pub struct Chunk {
    pub file: Arc<str>,
    pub format: Format,
    pub text: String,
    first_line: usize,
    /// An offset and the line ends before it, so that games asked in order are counted once.
    counted: Mutex<(usize, usize)>,
}

impl Chunk {
    pub fn new(file: Arc<str>, format: Format, text: String, first_line: usize) -> Arc<Chunk> {
        Arc::new(Chunk { file, format, text, first_line, counted: Mutex::default() })
    }

    pub fn line_at(&self, offset: usize) -> usize {
        let mut counted = self.counted.lock().unwrap_or_else(PoisonError::into_inner);
        let (start, before) =
            Some(*counted).filter(|&(start, _)| start <= offset).unwrap_or_default();
        *counted = (offset, before + text::count_line_ends(&self.text.as_bytes()[start..offset]));
        self.first_line + counted.1
    }
}
