//! The kinds of a command's parameters and result. Usage, checks and completion derive from them.

use std::fmt;

use super::{Args, List, Notation, Value};
use crate::base::{Result, Span};
use crate::chess::{Bitboard, Color, Square};

/// What a value is known, or wanted, to be.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Any,
    Truth,
    Number,
    /// A whole number, 0 or more.
    Count,
    Text,
    TagName,
    Square,
    /// A square, or a list of them.
    Squares,
    Man,
    Colour,
    Move,
    /// A piece of `reach`.
    Leaper,
    List,
    Map,
    /// Rows that start with these columns.
    Rows(&'static [&'static str]),
    Game,
    /// One item, of a stage that is given many.
    Item,
    /// A file to be read.
    File,
    /// A file to be read, which is run if it is a script.
    Loadable,
    /// A file to be written.
    NewFile,
    /// A subject of `help`.
    Topic,
    /// A lesson that is built in.
    Lesson,
    /// Text in a notation of its own, such as a FEN. A constant is parsed once, before the run.
    Parsed(fn(&mut Args) -> Result<Value>),
    /// Only one of the parameter's words.
    Word,
    /// Whole pipelines, with commas between them.
    Values,
    /// An expression that is worked out anew for each item or position.
    Expression,
    /// Such expressions, each with any name for its column.
    Columns,
    /// Statements in braces.
    Block,
    /// What follows a keyword, which the grammar reads.
    Syntax,
}

impl Kind {
    pub fn of(value: &Value) -> Kind {
        match value {
            Value::Bool(_) => Kind::Truth,
            Value::Square(_) => Kind::Square,
            Value::Man(_) => Kind::Man,
            Value::Colour(_) => Kind::Colour,
            Value::Move(_) => Kind::Move,
            Value::Word(_) | Value::Text(..) => Kind::Text,
            Value::List(List::Squares(_)) => Kind::Squares,
            Value::List(_) => Kind::List,
            Value::Map(_) => Kind::Map,
            _ if value.is_number() => Kind::Number,
            _ => Kind::Any,
        }
    }

    /// Whether no value of the other kind is refused.
    pub fn surely_takes(self, other: Kind) -> bool {
        matches!(
            (self, other),
            (Kind::Square | Kind::Squares, Kind::Square)
                | (Kind::Squares | Kind::List, Kind::Squares)
                | (Kind::List, Kind::List)
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Required,
    Optional,
    /// There just when the optional one before it is, as the `1` of `[top 1]`.
    WithPrevious,
}

#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub kind: Kind,
    /// What a usage calls the value.
    label: &'static str,
    /// Words that may stand in the value's place.
    pub words: &'static [&'static str],
    pub presence: Presence,
    pub repeats: bool,
}

/// The usual parameters, for declarations to start from.
pub mod param {
    use super::{Kind, Parameter};

    pub const VALUE: Parameter = Parameter::new(Kind::Any, "VALUE");
    pub const NUMBER: Parameter = Parameter::new(Kind::Number, "NUMBER");
    pub const N: Parameter = Parameter::new(Kind::Count, "N");
    pub const TEXT: Parameter = Parameter::new(Kind::Text, "TEXT");
    pub const NAME: Parameter = TEXT.named("NAME");
    pub const TAG: Parameter = Parameter::new(Kind::TagName, "NAME");
    pub const SQUARE: Parameter = Parameter::new(Kind::Square, "SQUARE");
    pub const SQUARES: Parameter = Parameter::new(Kind::Squares, "SQUARE");
    pub const MAN: Parameter = Parameter::new(Kind::Man, "MAN");
    pub const COLOUR: Parameter = Parameter::new(Kind::Colour, "COLOUR");
    pub const MOVE: Parameter = Parameter::new(Kind::Move, "MOVE");
    pub const PIECE: Parameter = Parameter::new(Kind::Leaper, "PIECE");
    pub const MAP: Parameter = Parameter::new(Kind::Map, "MAP");
    pub const FILE: Parameter = Parameter::new(Kind::File, "FILE");
    pub const NEW_FILE: Parameter = Parameter::new(Kind::NewFile, "FILE");
    pub const TEST: Parameter = Parameter::new(Kind::Expression, "TEST");
    pub const KEY: Parameter = TEST.named("KEY");

    /// One of these words. A single one that is required tells a usage from others of its name.
    pub const fn word(words: &'static [&'static str]) -> Parameter {
        Parameter::new(Kind::Word, "").or(words)
    }
}

impl Parameter {
    pub const fn new(kind: Kind, label: &'static str) -> Parameter {
        Parameter { kind, label, words: &[], presence: Presence::Required, repeats: false }
    }

    /// Text that is read as a `T`.
    pub const fn parsed<T: Notation>(label: &'static str) -> Parameter {
        Parameter::new(Kind::Parsed(|args| args.parse::<T>().map(Value::opaque)), label)
    }

    /// A constant argument in the form that its body reads quickest, unless it is refused.
    pub fn prepare(self, value: &Value, span: Span) -> Result<Value> {
        let spans = [span];
        let args = &mut Args::new(std::slice::from_ref(value), &spans);
        let is_word =
            |word: &&str| value.as_text().is_some_and(|own| own.eq_ignore_ascii_case(word));
        match self.kind {
            _ if value.is_none()
                || matches!(value, Value::Opaque(_))
                || self.words.iter().any(is_word) =>
            {
                Ok(value.clone())
            }
            Kind::Square => args.take::<Square>().map(Value::from),
            Kind::Squares if !self.repeats => args.take::<Bitboard>().map(Value::from),
            Kind::Colour => args.take::<Color>().map(Value::from),
            Kind::Parsed(parse) => parse(args),
            _ => Ok(value.clone()),
        }
    }

    /// Whether it takes values, but is meant for a sentence.
    pub fn is_prose(self) -> bool {
        matches!(self.kind, Kind::Values) && self.label == param::TEXT.label
    }

    pub const fn named(self, label: &'static str) -> Parameter {
        Parameter { label, ..self }
    }

    pub const fn or(self, words: &'static [&'static str]) -> Parameter {
        Parameter { words, ..self }
    }

    pub const fn optional(self) -> Parameter {
        Parameter { presence: Presence::Optional, ..self }
    }

    pub const fn with_previous(self) -> Parameter {
        Parameter { presence: Presence::WithPrevious, ..self }
    }

    pub const fn repeated(self) -> Parameter {
        Parameter { repeats: true, ..self }
    }

    pub fn is_optional(self) -> bool {
        self.presence != Presence::Required
    }

    /// Its words, and then the names of its kinds of value.
    pub fn choices(self) -> impl Iterator<Item = &'static str> {
        self.words.iter().copied().chain(self.label.split_terminator('|'))
    }

    /// The word that must stand here.
    pub fn literal(self) -> Option<&'static str> {
        match (self.kind, self.words, self.presence) {
            (Kind::Word, [word], Presence::Required) => Some(word),
            _ => None,
        }
    }
}

/// Without the brackets of one that is optional.
impl fmt::Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let more = match self.kind {
            Kind::Values | Kind::Columns => ",…",
            _ if self.repeats => "…",
            _ => "",
        };
        write!(f, "{}{more}", Vec::from_iter(self.choices()).join("|"))
    }
}
