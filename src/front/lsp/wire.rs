//! Messages to and from the editor, on standard input and output.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{Receiver, sync_channel};

use lsp_server::Message;

use crate::base::{Error, Result, limit};

/// A script of the largest size, even if JSON doubles it.
const MOST_BYTES: usize = 2 * limit::FILE_BYTES + (1 << 20);

/// The messages up to the first that cannot be read. The next one is read while this is answered.
pub fn inbox() -> Result<Receiver<Result<Message>>> {
    let (sender, receiver) = sync_channel(1);
    std::thread::Builder::new().spawn(move || {
        let mut input = io::stdin().lock();
        while let Some(message) = receive(&mut input).transpose() {
            let is_last = message.is_err();
            if sender.send(message).is_err() || is_last {
                break;
            }
        }
    })?;
    Ok(receiver)
}

/// The library makes room for whatever length a header names, and so that is looked at first.
fn receive(input: &mut impl BufRead) -> Result<Option<Message>> {
    const LONGEST_HEAD: u64 = 4096;
    let (mut head, mut lines) = (String::new(), input.by_ref().take(LONGEST_HEAD));
    while lines.read_line(&mut head)? > "\r\n".len() {}
    let mut numbers = head.split(|c: char| !c.is_ascii_digit()).filter(|own| !own.is_empty());
    if lines.limit() == 0 || numbers.any(|own| !own.parse().is_ok_and(|n: usize| n <= MOST_BYTES)) {
        let most = MOST_BYTES >> 20;
        return Err(Error::limit(format!("a message is larger than the limit of {most} MB")));
    }
    Ok(Message::read(&mut head.as_bytes().chain(input))?)
}

pub fn send(message: &Message) -> Result<()> {
    message.write(&mut io::stdout().lock()).map_err(|_| Error::quit(1))
}
