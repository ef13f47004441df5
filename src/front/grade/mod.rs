//! `chs grade`: a solution of a classic exercise, held against what chs itself prints.

mod case;
mod program;
mod report;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};
use fastrand::Rng;

use self::case::{Case, Exercise};
use self::program::{Ending, Executable};
use self::report::Failure;
use super::Console;
use crate::base::{Error, ErrorKind, Result, bail, text};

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
    /// Solutions, each a compiled program or a .py, .java, .js or .chs file
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    files: Vec<PathBuf>,
    /// In their place, the command that runs one solution
    #[arg(last = true)]
    command: Vec<OsString>,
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
        let examiner = |solution| Examiner { solution, reference: &reference };
        let has_failed = match &solutions[..] {
            [only] => self.grade_one(&examiner(only), &cases, console)?,
            class => self.grade_class(class.iter().map(examiner), &cases, console)?,
        };
        if has_failed { Err(Error::quit(1)) } else { Ok(()) }
    }

    /// Shows the smallest case that fails, and gives whether there is one.
    fn grade_one(
        &self,
        examiner: &Examiner,
        cases: &[Case],
        console: &mut Console,
    ) -> Result<bool> {
        let (mark, failure) = examiner.mark(cases)?;
        console.line(&mark)?;
        console.flush()?;
        let Some(failure) = failure else { return Ok(false) };
        console.line(&examiner.shrink(failure)?.report(self.time_limit))?;
        Ok(true)
    }

    /// Shows a line for each file, and gives whether any has failed.
    fn grade_class<'a>(
        &self,
        examiners: impl Iterator<Item = Examiner<'a>>,
        cases: &[Case],
        console: &mut Console,
    ) -> Result<bool> {
        let mut has_failed = false;
        for (examiner, file) in examiners.zip(&self.files) {
            let (marked, name) = (examiner.mark(cases), file.to_string_lossy());
            has_failed |= !matches!(marked, Ok((_, None)));
            console.line(&format!("{}: {}", text::one_line(&name), self.summary(marked)?))?;
            console.flush()?;
        }
        if has_failed {
            console.note("grade one file alone to see where it fails");
        }
        Ok(has_failed)
    }

    /// A solution's line among those of a class. One that cannot start must not stop the rest.
    fn summary(&self, marked: Result<(String, Option<Failure>)>) -> Result<String> {
        match marked {
            Ok((mark, failure)) => {
                let mishap = failure.and_then(|failure| failure.mishap(self.time_limit));
                Ok(mishap.map_or(mark.clone(), |mishap| format!("{mark} {mishap}")))
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => Err(error),
            Err(error) => Ok(text::one_line(error.message()).into_owned()),
        }
    }

    fn solutions(&self) -> Result<Vec<Executable>> {
        let time_limit = self.time_limit;
        let [name, arguments @ ..] = &self.command[..] else {
            return self.files.iter().map(|file| Executable::of(file, time_limit)).collect();
        };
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
