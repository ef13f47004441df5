//! What the planner knows of one expression.

use super::need::Need;
use crate::notation::tag_value::Date;
use crate::runtime::{Command, Dependency, Kind, List, Reads, Value};

/// What is known of an expression without its game.
#[derive(Clone)]
pub struct Fact {
    pub subject: Subject,
    pub kind: Kind,
    /// What its being false, and its being true, takes.
    pub needs: [Need; 2],
    pub can_fail: bool,
    /// Whether it may come upon a fault in the game's moves.
    pub reads_moves: bool,
}

#[derive(Clone)]
pub enum Subject {
    Unknown,
    Value(Value),
    /// The answer of a command to these arguments.
    Answer(&'static Command, Vec<Value>),
    /// Some squares of such an answer, and how many those are.
    Squares(SquareSubset),
    Count(SquareSubset),
    /// Of counts.
    Sum(Vec<Subject>),
    /// The game that is being asked about, and a tag of it.
    Item,
    Tag(Value),
}

/// The squares that a command gives for these arguments, or just some of them.
#[derive(Clone)]
pub struct SquareSubset {
    pub command: &'static Command,
    pub arguments: Vec<Value>,
    pub is_all: bool,
}

impl Fact {
    pub fn unknown() -> Fact {
        let needs = [Need::nothing(), Need::nothing()];
        Fact {
            subject: Subject::Unknown,
            kind: Kind::Any,
            needs,
            can_fail: true,
            reads_moves: true,
        }
    }

    pub fn certain(subject: Subject, kind: Kind) -> Fact {
        Fact { subject, kind, can_fail: false, reads_moves: false, ..Fact::unknown() }
    }

    pub fn of(value: Value) -> Fact {
        let (kind, truth) = (Kind::of(&value), value.is_true());
        let mut fact = Fact::certain(Subject::Value(value), kind);
        fact.needs[usize::from(!truth)] = Need::impossible();
        fact.needs[usize::from(truth)] = Need::met();
        fact
    }

    /// What is known of `next`, when it is worked out only after this and if this `needs` so much.
    pub fn then(&self, needs: &Need, next: Fact) -> Fact {
        let after = |need: &Need| match self.can_fail {
            true => needs.clone().loose(),
            false => needs.and(&if self.reads_moves { need.or_faulty() } else { need.clone() }),
        };
        // Where `next` fails, neither answer is given, and yet the game must not be passed over.
        let needs = [after(&next.needs[0]), after(&next.needs[1])];
        let (can_fail, reads_moves) =
            (self.can_fail || next.can_fail, self.reads_moves || next.reads_moves);
        Fact { needs, can_fail, reads_moves, ..next }
    }

    /// `if self { yes } else { no }`, as far as its truth goes.
    pub fn choose(&self, yes: Fact, no: Fact) -> Fact {
        // What it takes to be true covers its failures too.
        let (yes, no) = (
            self.then(&self.needs[1], yes),
            Fact { can_fail: false, ..self.clone() }.then(&self.needs[0], no),
        );
        Fact {
            needs: [0, 1].map(|truth| yes.needs[truth].or(&no.needs[truth])),
            can_fail: yes.can_fail || no.can_fail,
            reads_moves: yes.reads_moves || no.reads_moves,
            ..Fact::unknown()
        }
    }

    /// Whether it is a number of things on the board, and so never `none` or below 0.
    pub fn is_count(&self) -> bool {
        match &self.subject {
            Subject::Answer(command, _) => {
                matches!(self.kind, Kind::Count) && command.implies.is_some() && !self.is_fact()
            }
            subject => matches!(subject, Subject::Count(_) | Subject::Sum(_)),
        }
    }

    pub fn squares(&self) -> Option<SquareSubset> {
        match (&self.subject, self.kind) {
            (Subject::Squares(squares), _) => Some(squares.clone()),
            (Subject::Answer(command, arguments), Kind::Squares) => {
                Some(SquareSubset { command, arguments: arguments.clone(), is_all: true })
            }
            _ => None,
        }
    }

    /// Whether it may be or have a date with a month. Two of those may have no clear order.
    pub fn may_hold_date(&self) -> bool {
        let is_date = |value: &Value| {
            let date = value.as_text().and_then(Date::parse);
            date.is_some_and(|date| date != Date::of_year(date.year))
        };
        match &self.subject {
            Subject::Value(Value::List(list @ List::Items(_))) => {
                list.iter().any(|item| is_date(&item))
            }
            Subject::Value(value) => is_date(value),
            _ => matches!(self.kind, Kind::Any | Kind::Text | Kind::List),
        }
    }

    /// The name of the tag that it is.
    pub fn tag_name(&self) -> Option<&str> {
        match &self.subject {
            Subject::Tag(name) => name.as_text(),
            Subject::Answer(command, arguments)
                if matches!(command.parameter(0)?.kind, Kind::TagName) =>
            {
                arguments.first()?.as_text()
            }
            _ => None,
        }
    }

    /// Whether it is a fact about a game, which is missing where the game lacks it.
    pub fn is_fact(&self) -> bool {
        match &self.subject {
            Subject::Answer(command, _) => {
                (command.implies.is_some() || matches!(command.returns, Kind::Colour))
                    && matches!(command.reads, Reads::Always(Dependency::TAGS))
            }
            subject => matches!(subject, Subject::Tag(_)),
        }
    }
}
