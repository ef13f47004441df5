//! A game's tree as indented text. Each branch has a line, which runs up to the next fork.

use super::movetext::{Element, MoveNumber, Played};
use super::tree::Game;
use crate::base::{Result, interrupt};
use crate::notation::{Comment, Content, Letters};

/// Forks beyond so many are indented no further.
const DEEPEST: usize = 40;

/// The moves of one branch, and the branches into which it forks.
#[derive(Default)]
struct OutlineBranch {
    words: Vec<String>,
    forks: Vec<usize>,
    parent: usize,
    /// The move that was written last, if nothing has come after it.
    last: Option<MoveNumber>,
    /// Its latest comment, which is not repeated: a `tree` has the same on move after move.
    said: String,
}

/// All that follows the place where `game` stands.
pub fn write(game: &Game, letters: Letters) -> Result<String> {
    let branches = branches(game, letters)?;
    let (mut lines, mut waiting) = (Vec::new(), vec![(0, 0)]);
    while let Some((index, depth)) = waiting.pop() {
        let OutlineBranch { words, forks, .. } = &branches[index];
        if !words.is_empty() {
            lines.push("  ".repeat(DEEPEST.min(depth)) + &words.join(" "));
        }
        let depth = depth + usize::from(!words.is_empty());
        waiting.extend(forks.iter().rev().map(|&fork| (fork, depth)));
    }
    Ok(lines.join("\n"))
}

fn branches(game: &Game, letters: Letters) -> Result<Vec<OutlineBranch>> {
    let (mut branches, mut current, mut suspended) =
        (vec![OutlineBranch::default()], 0, Vec::new());
    let mut preface = None;
    let quoted = |comment: &Comment| format!("{{{}}}", comment.words().replace("\n\n", " "));
    for element in game.movetext().with_comments(|comment| comment.has(Content::Words)) {
        interrupt::check()?;
        match element {
            Element::Open => {
                suspended.push(current);
                current = branches[current].parent;
            }
            Element::Close => current = suspended.pop().unwrap_or_default(),
            Element::Preface(comment) => preface = Some(quoted(comment)),
            Element::Comment(comment) => {
                let (branch, comment) = (&mut branches[current], quoted(comment));
                if comment != branch.said {
                    branch.words.push(comment.clone());
                    (branch.said, branch.last) = (comment, None);
                }
            }
            Element::Step(played) => {
                if played.is_at_fork {
                    let fork = branches.len();
                    branches[current].forks.push(fork);
                    branches.push(OutlineBranch { parent: current, ..OutlineBranch::default() });
                    current = fork;
                }
                let OutlineBranch { words, last, .. } = &mut branches[current];
                let last = last.replace(played.number).filter(|_| preface.is_none());
                let played = Played { needs_number: played.number.is_needed_after(last), ..played };
                words.extend(preface.take().into_iter().chain([letters.show_all(&played.label())]));
            }
        }
    }
    Ok(branches)
}
