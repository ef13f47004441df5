//! `chs grade`: a solution of a classic exercise, held against what chs itself prints.

mod case;
mod program;
mod report;

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use clap::{Args, ValueHint, value_parser};
use fastrand::Rng;

use self::case::{Case, Exercise};
use self::program::{Ending, Executable, Solution};
use self::report::Failure;
use super::Console;
use crate::base::{Error, Result, bail, text};

/// A program that has run out of time this often is not waited for again.
const MOST_TIMEOUTS: usize = 3;

#[derive(Args)]
pub struct Grading {
    /// Its input and output must be those of the call of that name
    exercise: Exercise,
    /// How many random cases to add to the edge cases
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = value_parser!(u16).range(..=10_000))]
    cases: u16,
    /// Another seed gives other random cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The time for one case
    #[arg(long, value_name = "SECONDS", default_value = "3", value_parser = seconds)]
    time_limit: Duration,
    /// The command that runs a solution, such as `./reach`; or any number of compiled programs and .py, .java, .js and .chs files
    #[arg(required = true, trailing_var_arg = true, value_hint = ValueHint::CommandWithArguments)]
    program: Vec<OsString>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("it must be from 0.001 to 3600")
}

impl Grading {
    pub fn run(&self, console: &mut Console) -> Result<()> {
        let solutions = self.solutions()?;
        let cases = self.exercise.cases(self.cases.into(), &mut Rng::with_seed(self.seed));
        let reference = Executable {
            name: std::env::current_exe()?.into(),
            arguments: vec![self.exercise.name().into()],
            time_limit: Duration::from_secs(60),
        };
        let (is_class, mut has_failed) = (solutions.len() > 1, false);
        for (solution, file) in solutions.iter().zip(&self.program) {
            let examiner = Examiner { solution, reference: &reference };
            let (mark, failure) = examiner.mark(&cases)?;
            let name = is_class.then(|| format!("{}:", text::one_line(&file.to_string_lossy())));
            let mishap =
                failure.as_ref().filter(|_| is_class).and_then(|it| it.mishap(self.time_limit));
            console
                .line(&Vec::from_iter(name.into_iter().chain([mark]).chain(mishap)).join(" "))?;
            console.flush()?;
            has_failed |= failure.is_some();
            if let Some(failure) = failure.filter(|_| !is_class) {
                console.line(&examiner.shrink(failure)?.report(self.time_limit))?;
            }
        }
        if has_failed && is_class {
            console.note("grade one file alone to see where it fails");
        }
        if has_failed { Err(Error::quit(1)) } else { Ok(()) }
    }

    /// One for each word, if they are a class's files; else the one command.
    fn solutions(&self) -> Result<Vec<Executable>> {
        let [name, arguments @ ..] = &self.program[..] else { bail!("name a program to grade") };
        let kinds = Vec::from_iter(self.program.iter().map(|word| Solution::of(Path::new(word))));
        let time_limit = self.time_limit;
        let is_class = match kinds[..] {
            // As in `venv/bin/python reach.py`.
            [Some(Solution::Compiled), Some(Solution::Source)] => false,
            [Some(Solution::Compiled), Some(_), ..] | [Some(Solution::Source), ..] => true,
            _ if kinds[1..].iter().flatten().count() > 1 => {
                return Err(Error::new("a command runs one solution, but is given several")
                    .hint("to grade a class, name only its files"));
            }
            _ => false,
        };
        if is_class {
            return self
                .program
                .iter()
                .map(|it| Executable::of(Path::new(it), time_limit))
                .collect();
        }
        Ok(vec![Executable { name: name.clone(), arguments: arguments.to_vec(), time_limit }])
    }
}

struct Examiner<'a> {
    solution: &'a Executable,
    reference: &'a Executable,
}

impl Examiner<'_> {
    /// How many cases pass, in words, and the first that fails.
    fn mark(&self, cases: &[Case]) -> Result<(String, Option<Failure>)> {
        let (mut first, mut passed, mut timeouts, mut waiting) = (None, 0, 0, cases.iter());
        while timeouts < MOST_TIMEOUTS
            && let Some(case) = waiting.next()
        {
            match self.examine(case)? {
                None => passed += 1,
                Some(failure) => {
                    timeouts += usize::from(failure.run.ending == Ending::TimedOut);
                    first.get_or_insert(failure);
                }
            }
        }
        let untried = match waiting.len() {
            0 => String::new(),
            count => format!(" After {timeouts} ran out of time, {count} more went untried."),
        };
        Ok((format!("{passed} of {} passed.{untried}", text::plural(cases.len(), "case")), first))
    }

    fn examine(&self, case: &Case) -> Result<Option<Failure>> {
        let input = case.input();
        let right = self.reference.run(&input)?;
        if !right.has_succeeded() {
            bail!("chs could not work out the right answer: {}", right.errors.trim());
        }
        Ok(Failure::of(case, right.output, self.solution.run(&input)?))
    }

    /// Takes from a failing case for as long as what is left fails too.
    fn shrink(&self, mut failure: Failure) -> Result<Failure> {
        let mut timeouts = 0;
        while timeouts < MOST_TIMEOUTS {
            let smaller = failure.case.smaller();
            let Some(found) = smaller.iter().find_map(|case| self.examine(case).transpose()) else {
                break;
            };
            failure = found?;
            timeouts += usize::from(failure.run.ending == Ending::TimedOut);
        }
        Ok(failure)
    }
}
