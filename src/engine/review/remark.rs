//! What a review adds to a bad move, and how the next review takes just that away again.
//!
//! The sentence ends in a command, `[%review 1 $4 Nf3 Nc6]`, which gives the version of this format,
//! the glyph (or `-`) and the line that the review added. All else in the game is its author's.

use std::sync::LazyLock;

use regex::Regex;

use super::verdict::{Swing, Verdict, win_percent};
use crate::base::Result;
use crate::chess::{Move, Position, Step, words};
use crate::engine::advantage::Advantage;
use crate::game::Game;
use crate::notation::{Comment, moves};

const OPENING: &str = "[%review 1 ";
/// The half-moves of a better line that are shown.
const LINE_LENGTH: usize = 6;

/// Whatever [`Remark::sentence`] may say. One that the author has changed is theirs.
static SENTENCE: LazyLock<Regex> = LazyLock::new(|| {
    let verdicts = Verdict::ALL.map(Verdict::name).join("|");
    let harm = "'s chances fall from [0-9]+% to [0-9]+%( after [^ .]+)?\
                | can now mate in [0-9]+(, with [^ .]+)?| misses a mate in [0-9]+";
    let whole = format!(r"({verdicts}): (White|Black)({harm})\.( [^ .]+ was better\.)?");
    Regex::new(&whole).expect("a fixed pattern")
});

pub struct Remark<'a> {
    pub verdict: Verdict,
    pub swing: Swing,
    /// From the position before the move. It may be empty.
    pub better: &'a [Move],
    /// The move that punishes it.
    pub answer: Option<Move>,
}

impl Remark<'_> {
    /// Annotates the main line's move that led here.
    pub fn add(&self, game: &mut Game) {
        game.back();
        let before = *game.position();
        let is_known = |&m| game.branches().any(|it| it.step() == Some(&Step::Move(m)));
        let is_new = !self.better.first().is_some_and(is_known);
        let line = &self.better[..if is_new { self.better.len().min(LINE_LENGTH) } else { 0 }];
        line.iter().for_each(|&m| game.play(Step::Move(m)));
        line.iter().for_each(|_| _ = game.back());
        game.enter(0);
        let sentence = self.sentence(&before, game.position());
        let (notes, mut added) = (game.notes_mut(), vec!["-".to_owned()]);
        if !notes.glyphs.iter().any(|glyph| glyph.judges_move()) {
            notes.set_glyph(self.verdict.glyph());
            added[0] = self.verdict.glyph().to_string();
        }
        added.extend(before.along(line).map(|(position, m)| position.san(m).to_string()));
        notes.say(&format!("{sentence} {OPENING}{}]", added.join(" ")));
    }

    fn sentence(&self, before: &Position, after: &Position) -> String {
        let (player, other) = (words::player(before.turn()), words::player(after.turn()));
        let answer = self.answer.map(|m| after.san(m));
        let harm = match (self.swing.before, self.swing.after) {
            (_, Advantage::Mated(moves)) => {
                let start = answer.map_or(String::new(), |san| format!(", with {san}"));
                format!("{other} can now mate in {moves}{start}")
            }
            (Advantage::Mates(moves), _) => format!("{player} misses a mate in {}", moves.0),
            (was, is) => {
                let cause = answer.map_or(String::new(), |san| format!(" after {san}"));
                let (was, is) = (win_percent(was), win_percent(is));
                format!("{player}'s chances fall from {was:.0}% to {is:.0}%{cause}")
            }
        };
        let advice = self.better.first().map(|&m| format!(" {} was better.", before.san(m)));
        format!("{}: {harm}.{}", self.verdict.name(), advice.unwrap_or_default())
    }
}

/// Takes an earlier remark off the main line's next move, and gives the line that it had added.
pub fn remove(game: &mut Game) -> Result<Vec<Move>> {
    let Some(text) = game.branches().next().map(|next| next.notes().after.to_string()) else {
        return Ok(Vec::new());
    };
    let parts =
        text.split_once(OPENING).and_then(|(head, rest)| Some((head, rest.split_once(']')?)));
    let Some((head, (added, tail))) = parts else { return Ok(Vec::new()) };
    // Other programs put the commands of a comment where they like.
    let mut kept = [head, tail].concat();
    if let Some(sentence) = SENTENCE.find_iter(&kept).last() {
        kept.replace_range(sentence.range(), "");
    }
    let mut added = added.split(' ');
    let sign = added.next();
    game.enter(0);
    let notes = game.notes_mut();
    notes.after = Comment::parse(&kept);
    notes.glyphs.retain(|glyph| Some(glyph.to_string().as_str()) != sign);
    game.back();
    let mut position = *game.position();
    let mut follow = |word| position.follow(&moves::parse(word)?);
    let line: Vec<_> = added.map_while(&mut follow).collect();
    prune(game, &line)?;
    Ok(line)
}

/// Deletes a variation from its end, as far back as nobody has added to it.
fn prune(game: &mut Game, line: &[Move]) -> Result<()> {
    let home = game.ply();
    for &m in line {
        let branch = game.branches().position(|next| next.step() == Some(&Step::Move(m)));
        let Some(branch) = branch else { break };
        game.enter(branch);
    }
    while game.ply() > home {
        if !game.is_in_main_line() && game.notes().is_empty() && game.branches().len() == 0 {
            game.delete()?;
        } else {
            game.back();
        }
    }
    Ok(())
}
