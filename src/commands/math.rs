//! Commands on numbers. Each gives `none` for `none`, as arithmetic does.

use crate::base::{Number, Result};
use crate::runtime::param::*;
use crate::runtime::{Args, Body, Command, Kind, Parameter, Value};

const X: Parameter = NUMBER.named("X");
const OF_NUMBER: Command = Command { params: &[X], returns: Kind::Number, ..Command::PURE };

pub const COMMANDS: &[Command] = &[
    Command {
        name: "abs",
        summary: "Without its sign",
        example: "abs(3 - 5)",
        body: Body::Read(|_, args| apply(args, Number::abs)),
        ..OF_NUMBER
    },
    Command {
        name: "floor",
        summary: "The whole number at or below it",
        example: "floor -2.5",
        body: Body::Read(|_, args| apply(args, Number::floor)),
        ..OF_NUMBER
    },
    Command {
        name: "ceil",
        summary: "The whole number at or above it",
        example: "ceil 2.1",
        body: Body::Read(|_, args| apply(args, Number::ceil)),
        ..OF_NUMBER
    },
    Command {
        name: "round",
        params: &[X, N.named("PLACES").optional()],
        summary: "The nearest whole number, or number with so many places; halves go away from zero",
        example: "print round 2.5, round(1 / (1 + 10 ^ (-200 / 400)), 2)",
        body: Body::Read(|_, args| to_places(args, Number::rounded)),
        ..OF_NUMBER
    },
    Command {
        name: "fixed",
        params: &[X, N.named("PLACES")],
        returns: Kind::Text,
        summary: "A number as text with just so many places, as for money or a column of a table",
        example: "print fixed(2.5, 2), fixed(200 / 3, 1)",
        body: Body::Read(|_, args| to_places(args, Number::fixed)),
        ..OF_NUMBER
    },
    Command {
        name: "sqrt",
        summary: "The square root; like the next two, it is exact if it can be, and else floating-point",
        example: "print sqrt 144, sqrt 2",
        body: Body::Read(|_, args| apply(args, Number::sqrt)),
        ..OF_NUMBER
    },
    Command {
        name: "exp",
        summary: "The number e to this power",
        example: "exp 1",
        body: Body::Read(|_, args| apply(args, Number::exp)),
        ..OF_NUMBER
    },
    Command {
        name: "ln",
        summary: "The natural logarithm",
        example: "ln 10",
        body: Body::Read(|_, args| apply(args, Number::ln)),
        ..OF_NUMBER
    },
];

/// For a number and then its places, if it has any.
#[inline(always)]
fn to_places<T>(args: &mut Args, function: impl Fn(&Number, usize) -> Result<T>) -> Result<Value>
where
    Value: From<T>,
{
    let mut at_number = args.clone();
    args.take::<&Value>()?;
    let places = args.maybe()?.unwrap_or(0);
    apply(&mut at_number, |number| function(number, places))
}

#[inline(always)]
fn apply<T>(args: &mut Args, function: impl Fn(&Number) -> Result<T>) -> Result<Value>
where
    Value: From<T>,
{
    // The commonest kinds have each their own copy of the function, which then has no cases.
    match args.take::<&Value>()? {
        &Value::Int(n) => function(&Number::Small(n)).map(Value::from),
        &Value::Float(float) => function(&Number::Float(float)).map(Value::from),
        none if none.is_none() => Ok(none.clone()),
        other => other.to_number().and_then(|number| function(&number)).map(Value::from),
    }
    .map_err(|error| args.blame(error))
}
