//! Calls: of a command that only reads, and of a function when there is something to check.

use super::code::{Arguments, Code, Library, Site};
use super::compile;
use super::machine::forbidden;
use super::memory::{Memory, Reg};
use super::op::{Index, Op};
use crate::base::{Error, Result, limit};
use crate::check::wrong_arity;
use crate::runtime::{Args, Body, Dependency, List, Session, Value, copy_value};

#[inline(never)]
pub fn read(
    memory: &mut Memory,
    session: &Session,
    dependency: &mut Dependency,
    site: &Site,
    dst: Reg,
) -> Result<()> {
    let Body::Read(read) = site.command.body else { return Ok(()) };
    let values = site.values(memory);
    site.note(session, values, dependency);
    let mut made = read(session, &mut Args::new(values, &site.spans));
    site.release(memory);
    match &mut made {
        Ok(Value::List(List::Squares(squares))) => memory[dst].set_with(|| (*squares).into()),
        Ok(Value::Int(n)) => memory[dst].set_int(*n),
        Ok(Value::Word(word)) => {
            let word = word.copy();
            memory[dst].set_with(|| Value::Word(word))
        }
        Ok(value) if value.owns_nothing() => copy_value!(memory[dst], &*value),
        Ok(value) => memory[dst].set_moved(value),
        Err(_) => return made.map(drop).map_err(|error| site.hinted(error)),
    }
    // It owns nothing now.
    std::mem::forget(made);
    Ok(())
}

#[inline(never)]
pub fn in_place(memory: &mut Memory, target: Reg, site: &Site) -> Result<()> {
    let Some(change) = site.command.in_place else { return Ok(()) };
    let changed = memory.change(target, |own, others| {
        change(own, &mut Args::new(site.values(others), &site.spans))
    });
    site.release(memory);
    changed
}

impl Site {
    #[inline(always)]
    pub fn values<'v>(&'v self, memory: &'v Memory) -> &'v [Value] {
        match &self.arguments {
            Arguments::Constant(values) => values,
            &Arguments::Run { first, count } => memory.run(first, count),
        }
    }

    #[inline(always)]
    pub fn release(&self, memory: &mut Memory) {
        if let Arguments::Run { first, count } = self.arguments {
            memory.release_run(first, count);
        }
    }

    /// Adds what the call reads to what the answer depends on.
    #[inline(always)]
    pub fn note(&self, session: &Session, values: &[Value], dependency: &mut Dependency) {
        match self.dependency {
            Some(own) => *dependency |= own,
            None if dependency.is_everything() => {}
            None => {
                *dependency |=
                    self.command.reads.dependency_in(session, Args::new(values, &self.spans))
            }
        }
    }
}

/// The code of a function for when a top-level variable that it uses may not be there for it.
/// The check has passed, but at the prompt a function can be defined anew after its callers.
#[cold]
pub fn guarded(library: &Library, index: Index, given: u32, is_deep: bool) -> Result<&Code> {
    match (library.trees.get(index as usize), library.bodies.get(index as usize)) {
        (Some(Some(function)), _) if function.parameters != given as usize => {
            Err(wrong_arity(&function.definition.name, function.parameters, given as usize))
        }
        (Some(Some(function)), Some(Some(body))) if !is_deep => {
            Ok(body.guarded.get_or_init(|| compile::guarded(function)))
        }
        _ => Err(Error::limit(format!("calls go more than {} deep", limit::CALLS))
            .hint("does the recursion have an end?")),
    }
}

#[cold]
pub fn unusable(code: &Code, rest: &[Op], is_forbidden: bool) -> Error {
    match is_forbidden {
        true => forbidden("change a top-level variable").hint("use a `for` loop"),
        false => Error::new(format!(
            "`{}` has no value yet",
            code.source.slice(code.spans[code.place_before(rest)])
        ))
        .hint("its `let` has not run"),
    }
}
