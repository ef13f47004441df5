//! A question with a typed answer.

use crate::base::Number;
use crate::chess::San;

#[derive(Clone, Debug)]
pub struct Ask {
    pub question: String,
    pub answer: Answer,
}

#[derive(Clone, Debug)]
pub enum Answer {
    Number(Number),
    Truth(bool),
    Move(San),
    Text(String),
    /// Every one of these, in any order.
    All(Vec<Answer>),
}
