//! What would give away the answer to a question that a lesson has asked.

use crate::chess::{Position, San};
use crate::game::{FlatTree, Game};
use crate::notation::{Content, Shape};
use crate::quiz::{Answer, Ask, Mention, Quiz};

pub(super) struct Secret {
    /// Any of these tells it.
    mentions: Vec<Mention>,
    /// `None` for an answer that is no move.
    pub solution: Option<SecretLine>,
}

pub(super) struct SecretLine {
    /// Where the question was set.
    pub game: Game,
    /// The first move, and the position after each move.
    key: San,
    line: Vec<Position>,
}

impl Secret {
    pub fn of_quiz(quiz: &Quiz) -> Option<Secret> {
        let solved = || quiz.solution.clone().onward().skip(1);
        let line = solved().map(|game| *game.position()).collect();
        let solution = SecretLine { game: quiz.game.clone(), key: solved().next()?.san()?, line };
        let own_moves = solved().step_by(2).filter_map(|game| game.san());
        let is_right = |game: &Game| !game.notes().marks_mistake();
        let others =
            quiz.solution.branches().skip(1).filter(is_right).filter_map(|game| game.san());
        let mentions = own_moves.chain(others).chain(solution.other_mates());
        let mentions = mentions.map(|san| Mention::of(Answer::Move(san))).collect();
        Some(Secret { mentions, solution: Some(solution) })
    }

    pub fn of_ask(ask: &Ask) -> Secret {
        let solution = ask.key_move.clone().map(|(game, key)| {
            let line = vec![game.position().after(key.played)];
            SecretLine { game, key, line }
        });
        let answer = solution.as_ref().map_or(ask.answer.clone(), |own| Answer::Move(own.key));
        let others = solution.iter().flat_map(SecretLine::other_mates).map(Answer::Move);
        Secret { mentions: [answer].into_iter().chain(others).map(Mention::of).collect(), solution }
    }

    /// The first move as its man and its square, as in "the rook goes to a8". Like any plain
    /// words, those come up again by chance.
    pub fn in_plain_words(&self) -> Option<Secret> {
        let m = self.solution.as_ref()?.key.played;
        let mention = Mention::of_man_and_square(m.role, m.squares()?.1);
        Some(Secret { mentions: vec![mention], solution: None })
    }

    /// Whether words name it. A move is not meant by what is said at some other position.
    pub fn is_told_by(&self, words: &str, said_at: Option<&Position>) -> bool {
        let places = self.solution.as_ref().zip(said_at);
        places.is_none_or(|(own, at)| at == own.game.position() || own.line.contains(at))
            && self.mentions.iter().any(|mention| mention.is_in(words))
    }

    /// The same for a title, where a number or a square mostly opens another subject.
    pub fn is_told_by_title(&self, title: &str) -> bool {
        let is_telling = |own: &SecretLine| own.key.to_string().len() > "e4".len();
        self.solution.as_ref().is_some_and(is_telling) && self.is_told_by(title, None)
    }

    /// Where the question is set, removes a comment that names the move, and an annotator's arrows.
    pub fn erase_from(&self, game: &mut Game) {
        let Some(own) = self.solution.as_ref().filter(|own| own.is_set_at(game)) else { return };
        let comment = &game.notes().after;
        let is_told = comment.has(Content::Words) && self.is_told_by(&comment.words(), None);
        let is_key = |shape| match shape {
            Shape::Arrow { from, to, .. } => own.key.played.squares() == Some((from, to)),
            Shape::Mark { .. } => false,
        };
        // Unless the game had the move already, the arrow was drawn for the question.
        let is_drawn =
            comment.shapes().any(is_key) && own.game.branches().any(|next| own.is_begun_in(&next));
        for (content, is_out) in [(Content::Words, is_told), (Content::Shapes, is_drawn)] {
            if is_out {
                game.notes_mut().after.retain(|other| other != content);
            }
        }
    }
}

impl SecretLine {
    fn other_mates(&self) -> impl Iterator<Item = San> {
        let position = self.game.position();
        position.mates_like(self.key.played).into_iter().map(|m| position.san(m))
    }

    fn is_set_at(&self, game: &Game) -> bool {
        self.game.is_same_game(game) && self.game.position() == game.position()
    }

    /// Whether its first move has led to this game.
    pub fn is_begun_in(&self, game: &Game) -> bool {
        self.line.first() == Some(game.position())
    }

    /// Whether a board stands within it, plays its first move, or has new marks on its start.
    pub fn is_shown_by(&self, tree: &FlatTree) -> bool {
        let shown = &tree[tree.home].game;
        // Any other game may open with the same move.
        let is_related = self.game.is_same_game(shown) || *self.game.position() != Position::START;
        self.is_set_at(shown) && self.game.notes() != shown.notes()
            || self.line.contains(shown.position())
            || is_related && tree.played().any(|game| self.is_begun_in(game))
    }
}
