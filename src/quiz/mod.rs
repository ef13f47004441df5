//! Quizzes and questions, and the one judge of a learner's tries.

mod ask;
mod attempt;
mod feedback;
mod key;

pub use ask::{Answer, Ask};
pub use attempt::{Attempt, Grade, Scorecard};
pub use feedback::{Feedback, Tone};
pub use key::{AnswerKey, Quiz};
