//! A gzip or bzip2 file as what its members hold, one after another.

use std::io::{self, BufRead, Read};

/// Unlike the libraries' own readers of several members, it passes over the zeros with which tapes
/// and downloads pad a file, as the `gzip` program does.
pub(super) struct Members<D, R> {
    decoder: Option<D>,
    open: fn(R) -> D,
    close: fn(D) -> R,
}

impl<D, R> Members<D, R> {
    pub fn new(packed: R, open: fn(R) -> D, close: fn(D) -> R) -> Members<D, R> {
        Members { decoder: Some(open(packed)), open, close }
    }
}

impl<D: Read, R: BufRead> Read for Members<D, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(decoder) = &mut self.decoder {
            let count = decoder.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            if let Some(mut packed) = self.decoder.take().map(self.close)
                && skip_zeros(&mut packed)?
            {
                self.decoder = Some((self.open)(packed));
            }
        }
        Ok(0)
    }
}

/// Gives whether anything follows them.
fn skip_zeros(bytes: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let ahead = bytes.fill_buf()?;
        match ahead.iter().take_while(|&&byte| byte == 0).count() {
            0 => return Ok(!ahead.is_empty()),
            zeros => bytes.consume(zeros),
        }
    }
}
