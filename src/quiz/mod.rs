//! Quizzes and questions, and the one judge of a learner's tries.
//!
//! All that the judge knows is data: rules that rewrite a try, and tables of replies. A page is
//! given that data, so its script needs no chess, and answers as the terminal does.

mod ask;
mod attempt;
mod code;
mod feedback;
mod key;
mod mention;
mod rewrite;
mod turn;

pub use ask::{Answer, Ask, PLAIN_LETTERS, WORD_RULES};
pub use attempt::{Attempt, GIVE_UP_PLEAS, Grade, HINT_PLEAS, NO_HINT, Scorecard};
pub use code::MOVE_RULES;
pub use feedback::{Choice, Feedback, Reply, Tone};
pub use key::{AnswerKey, Quiz};
pub use mention::Mention;
pub use rewrite::RewriteRule;
pub use turn::{CLAIMS, Entry, Turn};
