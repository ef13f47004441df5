//! Where the texts of games go once too many are kept at a time: unnamed temporary files.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use super::{Archive, GameText};
use crate::base::bytes::{self, Bytes};
use crate::base::{Error, Result};

/// Bytes of kept games that stay in memory as they are.
const ALLOWANCE: usize = 32 << 20;
/// Bytes on a shelf. It is freed with the last of its games, so that few keep few.
const SHELF_BYTES: usize = 32 << 20;

static LEASED: AtomicUsize = AtomicUsize::new(0);

/// A part of the allowance, which is given back when it is dropped.
#[derive(Debug)]
pub(super) struct Share(usize);

impl Share {
    pub fn of(bytes: usize) -> Option<Share> {
        let (before, lease) = (LEASED.fetch_add(bytes, Relaxed), Share(bytes));
        (before + bytes <= ALLOWANCE).then_some(lease)
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        LEASED.fetch_sub(self.0, Relaxed);
    }
}

/// Games, each after its length. A game's key is its offset.
#[derive(Debug)]
struct Shelf(Mutex<Shelved>);

#[derive(Debug)]
enum Shelved {
    Filling(Vec<u8>),
    Written(File),
}

/// Puts a game away, and gives where it is. `None` if the disk has had no room.
pub(super) fn shelve(text: &GameText) -> Option<(Arc<dyn Archive>, usize)> {
    static FILLING: Mutex<Weak<Shelf>> = Mutex::new(Weak::new());
    let mut filling = FILLING.lock().unwrap_or_else(PoisonError::into_inner);
    let empty = || Arc::new(Shelf(Shelved::Filling(Vec::new()).into()));
    let shelf = filling.upgrade().unwrap_or_else(empty);
    let mut contents = shelf.0.lock().unwrap_or_else(PoisonError::into_inner);
    let Shelved::Filling(games) = &mut *contents else { return None };
    if games.len() >= SHELF_BYTES {
        return None;
    }
    let key = games.len();
    games.extend([0; 4]);
    bytes::put_text(games, &text.chunk.file);
    text.encode(games);
    let length = (games.len() - key - 4) as u32;
    games[key..][..4].copy_from_slice(&length.to_le_bytes());
    *filling = Arc::downgrade(&shelf);
    if games.len() >= SHELF_BYTES
        && let Ok(mut file) = tempfile::tempfile()
        && file.write_all(games).is_ok()
    {
        (*contents, *filling) = (Shelved::Written(file), Weak::new());
    }
    drop(contents);
    Some((shelf, key))
}

fn entry(mut shelf: impl Read + Seek, key: usize) -> io::Result<Vec<u8>> {
    let mut length = [0; 4];
    shelf.seek(SeekFrom::Start(key as u64))?;
    shelf.read_exact(&mut length)?;
    let mut entry = vec![0; u32::from_le_bytes(length) as usize];
    shelf.read_exact(&mut entry).map(|()| entry)
}

impl Archive for Shelf {
    fn open(&self, key: usize) -> Result<GameText> {
        let entry = match &*self.0.lock().unwrap_or_else(PoisonError::into_inner) {
            Shelved::Written(file) => entry(file, key),
            Shelved::Filling(games) => entry(io::Cursor::new(games), key),
        };
        let entry = entry.map_err(|e| Error::from(e).about("cannot read a temporary file"))?;
        let mut entry = Bytes(&entry);
        let text = entry.text().and_then(|file| GameText::decode(&file.into(), &mut entry));
        text.ok_or_else(|| Error::new("a temporary file has been damaged"))
    }
}
