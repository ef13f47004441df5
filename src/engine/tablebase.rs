//! Syzygy tables: the true result of an ending with few men.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use shakmaty::Chess;
use shakmaty_syzygy::{AmbiguousWdl, Metric, ProbeError, SyzygyError};

use super::advantage::Advantage;
use super::history::ordinary;
use super::searcher::Line;
use crate::base::{Error, Result, bail, file};
use crate::chess::{Move, Position};

/// What a sure win counts as, until the engine sees the mate.
const WON: Advantage = Advantage::Centipawns(2_000);

/// For the side to move, under the fifty-move rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wdl {
    Loss,
    Draw,
    Win,
}

impl fmt::Display for Wdl {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["loss", "draw", "win"][*self as usize])
    }
}

/// What the tables say of a position.
pub struct Probe {
    pub result: Wdl,
    /// Half-moves to the next capture, pawn move or mate; negative for the side that is losing.
    pub dtz: i32,
    /// Every legal move with its result for the mover, the best first.
    moves: Vec<(Move, Wdl)>,
}

/// Why a position that is small enough has no answer.
pub enum ProbeFailure {
    Missing(Error),
    Damaged(Error),
}

impl From<ProbeFailure> for Error {
    fn from(failure: ProbeFailure) -> Error {
        let (ProbeFailure::Missing(error) | ProbeFailure::Damaged(error)) = failure;
        error
    }
}

pub struct Tablebases {
    folder: PathBuf,
    tables: shakmaty_syzygy::Tablebase<Chess>,
}

impl Tablebases {
    pub fn open(folder: &Path) -> Result<Tablebases> {
        let mut tables = shakmaty_syzygy::Tablebase::new();
        for entry in fs::read_dir(folder).map_err(|error| file::unreadable(folder, error))? {
            let path = entry.map_err(|error| file::unreadable(folder, error))?.path();
            match tables.add_file(&path) {
                Ok(()) => {}
                Err(error) => match error.kind() {
                    // Not a table at all.
                    io::ErrorKind::InvalidInput => {}
                    io::ErrorKind::InvalidData => {
                        bail!("the table {} is damaged: its size is wrong", path.display())
                    }
                    _ => return Err(file::unreadable(&path, error)),
                },
            }
        }
        if tables.max_pieces() == 0 {
            bail!("there are no Syzygy tables (.rtbw and .rtbz files) in {}", folder.display());
        }
        Ok(Tablebases { folder: folder.into(), tables })
    }

    /// `None` if there are too many men, a side may castle, or no game could lead to the board.
    pub fn probe(&self, position: &Position) -> Result<Option<Probe>, ProbeFailure> {
        if position.board().occupied().count() > self.tables.max_pieces() {
            return Ok(None);
        }
        let Some((result, dtz)) = self.value(position)? else { return Ok(None) };
        let mut ranked = Vec::new();
        for m in position.moves() {
            let after = position.after(m);
            let Some((theirs, dtz)) = self.value(&after)? else { return Ok(None) };
            let ours = [Wdl::Win, Wdl::Draw, Wdl::Loss][theirs as usize];
            // The winner hurries to the next capture or pawn move, and the loser puts it off.
            let plies = if after.quiet_plies == 0 { 1 } else { 1 + dtz.abs() };
            let progress = (after.is_checkmate(), -dtz.signum(), plies * dtz.signum());
            ranked.push((Reverse((ours, progress)), m));
        }
        ranked.sort_by_key(|&(rank, _)| rank);
        let moves = Vec::from_iter(ranked.into_iter().map(|(Reverse((result, _)), m)| (m, result)));
        // The tables round their distances, so at the edge of the fifty moves the moves know better.
        let result = moves.first().filter(|_| result != Wdl::Draw).map_or(result, |best| best.1);
        Ok(Some(Probe { result, dtz, moves }))
    }

    fn value(&self, position: &Position) -> Result<Option<(Wdl, i32)>, ProbeFailure> {
        let Some(chess) = ordinary(position) else { return Ok(None) };
        let (metric, material, cause) = match self.tables.probe_dtz(&chess) {
            Ok(dtz) => {
                let result = match AmbiguousWdl::from_dtz_and_halfmoves(
                    dtz,
                    position.quiet_plies.min(100),
                ) {
                    _ if position.is_checkmate() => Wdl::Loss,
                    AmbiguousWdl::Win | AmbiguousWdl::MaybeWin => Wdl::Win,
                    AmbiguousWdl::Loss | AmbiguousWdl::MaybeLoss => Wdl::Loss,
                    _ => Wdl::Draw,
                };
                return Ok(Some((result, dtz.ignore_rounding().0)));
            }
            Err(SyzygyError::Castling | SyzygyError::TooManyPieces) => return Ok(None),
            Err(SyzygyError::MissingTable { metric, material }) => (metric, material, None),
            Err(SyzygyError::ProbeFailed { metric, material, error }) => {
                (metric, material, Some(*error))
            }
        };
        let extension = if metric == Metric::Wdl { "rtbw" } else { "rtbz" };
        let path = self.folder.join(format!("{material}.{extension}"));
        let table_is = |state| Error::new(format!("the table {} is {state}", path.display()));
        Err(match cause {
            None => ProbeFailure::Missing(table_is("missing")),
            Some(ProbeError::Read { error }) => {
                ProbeFailure::Damaged(file::unreadable(&path, error))
            }
            Some(_) => ProbeFailure::Damaged(table_is("damaged")),
        })
    }
}

impl Probe {
    /// The moves that keep the result, the best first.
    pub fn good_moves(&self) -> impl Iterator<Item = Move> {
        let best = self.moves.first().map(|&(_, result)| result);
        self.moves.iter().take_while(move |&&(_, result)| Some(result) == best).map(|&(m, _)| m)
    }

    /// An engine's lines put right. It still chooses among draws, and knows best once it sees mate.
    pub(super) fn correct(&self, lines: &[Line], width: usize) -> Vec<Line> {
        let corrected = self.moves.iter().map(|&(m, result)| {
            let rank = lines.iter().position(|line| line.first_move() == Some(m));
            let mut line =
                rank.map_or(Line { moves: vec![m], ..Line::default() }, |rank| lines[rank].clone());
            line.score = Some(match (result, line.score) {
                (Wdl::Win, Some(mate @ Advantage::Mates(_))) => mate,
                (Wdl::Win, _) => WON,
                (Wdl::Draw, _) => Advantage::DRAW,
                // That the best defence is mated shows that every move is.
                (Wdl::Loss, _) => match line.score.or(lines.first().and_then(|best| best.score)) {
                    Some(mate @ Advantage::Mated(_)) => mate,
                    _ => -WON,
                },
            });
            (line, rank.filter(|_| result != Wdl::Win).unwrap_or(usize::MAX))
        });
        let mut corrected: Vec<_> = corrected.collect();
        corrected.sort_by_key(|(line, rank)| (Reverse(line.score), *rank));
        corrected.into_iter().take(width).map(|(line, _)| line).collect()
    }
}
