//! A position in which the learner finds one side's moves, and the key that marks them.

use super::{Feedback, Reply, Tone};
use crate::base::{Result, bail, prose};
use crate::chess::{Color, Move, Position, Step, words};
use crate::game::{FlatNode, FlatTree, Game};
use crate::notation::Letters;

/// Up to a mate of this length, any other that is as fast is right too.
const LONGEST_MATE: usize = 3;

#[derive(Clone, Debug)]
pub struct Quiz {
    pub question: String,
    pub hint: Option<String>,
    /// The lesson's game, where the quiz is set.
    pub game: Game,
    /// A game of its own that starts there, standing at its start.
    pub solution: Game,
}

impl Quiz {
    pub fn new(question: String, hint: Option<String>, game: Game, solution: Game) -> Result<Quiz> {
        if solution.is_bare() {
            bail!("this quiz has no moves in its solution");
        }
        let solution = solution.at_start();
        if solution.position() != game.position() {
            bail!("the solution of a quiz cannot start another game");
        }
        Ok(Quiz { question, hint, game, solution })
    }

    /// The side whose moves the learner finds, which is drawn below.
    pub fn side(&self) -> Color {
        self.game.position().turn()
    }

    /// `White to move.`
    pub fn turn_in_words(&self) -> String {
        format!("{} to move.", words::player(self.side()))
    }

    /// The solution as its author wrote it.
    pub fn tree(&self) -> Result<FlatTree> {
        let mut tree = FlatTree::of(self.solution.clone())?;
        // Only the lesson's game knows the last move and the arrows.
        tree.nodes[0].game = self.game.clone();
        Ok(tree)
    }

    pub fn solution_in_words(&self, letters: Letters) -> Result<Feedback> {
        Ok(Tone::Neutral.says(format!(
            "Solution: {}",
            prose::literal(&self.tree()?.in_letters(letters).told())
        )))
    }

    /// Works out every answer that is accepted or explained.
    pub fn key(&self) -> Result<AnswerKey> {
        let mut key = AnswerKey { tree: self.tree()?, hint: self.hint.clone() };
        for turn in key.turns() {
            let mut own_moves = key.tree.line(turn).skip(1).step_by(2).take(LONGEST_MATE);
            let mate = own_moves.position(|node| key.tree[node].position().is_checkmate());
            drop(own_moves);
            if let Some(earlier_moves) = mate {
                key.add_mates(turn, earlier_moves + 1)?;
            }
        }
        Ok(key)
    }
}

/// The solution with the other moves that mate as fast. A *turn* is a node where the learner moves.
#[derive(Clone, Debug)]
pub struct AnswerKey {
    pub tree: FlatTree,
    hint: Option<String>,
}

impl AnswerKey {
    /// Every turn that right answers can lead to.
    pub fn turns(&self) -> Vec<usize> {
        let (mut turns, mut done) = (vec![0], 0);
        while let Some(&turn) = turns.get(done) {
            let right = self.tree[turn].next.iter().filter(|&&own| !is_wrong_try(&self.tree[own]));
            let replies = right.filter_map(|&own| self.tree[own].next.first());
            turns.extend(replies.filter(|&&reply| !self.is_end(reply)));
            done += 1;
        }
        turns
    }

    fn is_end(&self, node: usize) -> bool {
        self.tree[node].next.is_empty()
    }

    /// The node that this move leads to, if the key has one.
    fn find(&self, turn: usize, m: Move) -> Option<usize> {
        let mut ways = self.tree[turn].next.iter().copied();
        ways.find(|&own| self.tree[own].game.step() == Some(&Step::Move(m)))
    }

    fn add_mates(&mut self, turn: usize, length: usize) -> Result<()> {
        let position = *self.tree[turn].position();
        for m in position.moves() {
            let after = position.after(m);
            if self.find(turn, m).is_some() {
                continue;
            } else if after.is_checkmate() {
                self.tree.add(turn, m);
            } else if let Some((defence, left)) = longest_defence(&after, length - 1)? {
                let own = self.tree.add(turn, m);
                let reply = self.tree.add(own, defence);
                self.add_mates(reply, left)?;
            }
        }
        Ok(())
    }

    /// The reply to a legal move. One that the key says nothing of is wrong.
    pub(super) fn reply(&self, turn: usize, m: Move) -> Reply {
        let Some(own) = self.find(turn, m) else {
            return Tone::Wrong.replies("{move} is not the answer. Try again.");
        };
        if is_wrong_try(&self.tree[own]) {
            let words = format!("No: {} Try again.", self.narrate(self.tree.line(own)));
            return Reply { line: self.tree.line(own).collect(), ..Tone::Wrong.replies(words) };
        }
        let line: Vec<_> = self.tree.line(own).take(2).collect();
        let mut words = format!("Right: {}", self.narrate([own]));
        if let Some(&reply) = line.get(1) {
            let opponent = words::player(self.tree[own].position().turn());
            words += &format!(" {opponent} replies {}", self.narrate([reply]));
        }
        words += if self.is_end(line[line.len() - 1]) { " Solved!" } else { " What now?" };
        Reply { line, ..Tone::Right.replies(words) }
    }

    /// Moves and their comments as a sentence or more.
    fn narrate(&self, nodes: impl IntoIterator<Item = usize>) -> String {
        let mut parts = Vec::new();
        let mut is_numbered = true;
        for node in nodes.into_iter().map(|node| &self.tree[node]) {
            parts.extend([node.preface(), node.label(is_numbered)]);
            is_numbered = !node.comment.is_empty();
            parts.extend(is_numbered.then(|| format!("— {}", node.comment)));
        }
        parts.retain(|part| !part.is_empty());
        let text = prose::literal(&parts.join(" ")).into_owned();
        if text.ends_with(['.', '!', '?', '…']) { text } else { text + "." }
    }

    /// The author's hint is for the first move. Otherwise it is which man to move.
    pub fn hint(&self, turn: usize) -> String {
        let wanted = self.tree.line(turn).nth(1).and_then(|own| self.tree[own].game.san());
        match (&self.hint, wanted.map(|san| san.played).filter(|&m| m != Move::PASS)) {
            (Some(hint), _) if turn == 0 => format!("Hint: {hint}"),
            (_, Some(m)) => format!("Hint: move the {} on {}.", words::role(m.role), m.from),
            (_, None) => "Hint: pass, with `--`.".to_owned(),
        }
    }
}

fn is_wrong_try(node: &FlatNode) -> bool {
    node.opens_variation && node.game.notes().marks_mistake()
}

/// If every move loses to a mate within `most`: the one that holds out longest, and how long.
fn longest_defence(position: &Position, most: usize) -> Result<Option<(Move, usize)>> {
    let mut longest = None;
    let mut defences = if most == 0 { Vec::new() } else { position.moves() };
    // One way out ends the search. A check or a capture is the likeliest, and a check the cheapest.
    defences.sort_by_cached_key(|&m| (!position.after(m).is_check(), m.captured.is_none()));
    for defence in defences {
        let Some(mate) = position.after(defence).mate(most)? else { return Ok(None) };
        if longest.is_none_or(|(_, length)| mate.length > length) {
            longest = Some((defence, mate.length));
        }
    }
    Ok(longest)
}
