//! The files that are timed: real collections where there are any, and made-up games otherwise.

use std::cell::OnceCell;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use chs::internals::chess::{Position, Step};
use chs::internals::game::{Game, pgn};
use fastrand::Rng;
use tempfile::TempDir;

pub struct Data {
    folder: TempDir,
    collections: OnceCell<Vec<Collection>>,
}

pub struct Collection {
    pub name: &'static str,
    pub path: PathBuf,
}

pub fn shared(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared").join(path)
}

/// A file of programs or questions: those here, unless `CHS_BENCH_CASES` names a folder of others.
pub fn cases(name: &str) -> PathBuf {
    let own = || Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/bench");
    std::env::var_os("CHS_BENCH_CASES").map_or_else(own, PathBuf::from).join(name)
}

impl Collection {
    /// A script that prints what these stages make of the games.
    pub fn ask(&self, stages: &str) -> String {
        format!("print games '{}' | {stages}", self.path.display())
    }
}

impl Data {
    pub fn new() -> Data {
        Data { folder: TempDir::new().expect("a temporary folder"), collections: OnceCell::new() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        fs::write(self.path(name), bytes).expect("room for a file");
        self.path(name)
    }

    /// Never empty.
    pub fn collections(&self) -> &[Collection] {
        self.collections.get_or_init(|| {
            if let Some(path) = std::env::var_os("CHS_BENCH_PGN") {
                return vec![Collection { name: "given", path: path.into() }];
            }
            let unpacked =
                ["masters", "online"].map(|name| self.unpack(name)).into_iter().collect();
            let made_up = |_| {
                vec![Collection {
                    name: "random",
                    path: self.write("random.pgn", random_games(30_000)),
                }]
            };
            io::Result::unwrap_or_else(unpacked, made_up)
        })
    }

    fn unpack(&self, name: &'static str) -> io::Result<Collection> {
        let (packed, mut bytes) =
            (File::open(shared(&format!("games/{name}.pgn.gz")))?, Vec::new());
        flate2::read::MultiGzDecoder::new(packed).read_to_end(&mut bytes)?;
        Ok(Collection { name, path: self.write(&format!("{name}.pgn"), bytes) })
    }
}

fn random_games(count: usize) -> String {
    let mut rng = Rng::with_seed(1);
    let mut game = || {
        let mut game = Game::new(Position::START);
        for _ in 0..rng.usize(40..120) {
            let Some(m) = rng.choice(game.position().moves()) else { break };
            game.play(Step::Move(m));
        }
        for player in ["White", "Black"] {
            game.tags.set(player, Some(&String::from_iter((0..10).map(|_| rng.lowercase()))));
        }
        game.tags.set("Result", rng.choice(["1-0", "0-1", "1/2-1/2"]));
        pgn::write(&game).expect("a legal game") + "\n\n"
    };
    (0..count).map(|_| game()).collect()
}
