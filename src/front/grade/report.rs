//! Whether a run has failed its case, and how that is told to its author.

use std::time::Duration;

use super::case::Case;
use super::program::{Ending, OUTPUT_BYTES, Run};
use crate::base::text;

/// Of a long output, so many lines are shown, and so much of each.
const LINES_SHOWN: usize = 12;
const WIDTH_SHOWN: usize = 600;

pub(super) struct Failure {
    pub case: Case,
    right: String,
    pub run: Run,
}

/// The lines that are compared. What cannot be seen at the end of a line or of the output is not.
fn visible(output: &str) -> Vec<&str> {
    text::lines(output.trim_end()).map(str::trim_end).collect()
}

impl Failure {
    pub fn of(case: &Case, right: String, run: Run) -> Option<Failure> {
        let has_passed = run.has_succeeded() && visible(&run.output) == visible(&right);
        (!has_passed).then(|| Failure { case: case.clone(), right, run })
    }

    /// How the run ended, unless that was as it should be.
    pub fn mishap(&self, time_limit: Duration) -> Option<String> {
        Some(match self.run.ending {
            Ending::TimedOut => format!("It was stopped after {} s.", time_limit.as_secs_f64()),
            Ending::Flooded => format!("It was stopped after printing {} MB.", OUTPUT_BYTES >> 20),
            Ending::Exited(status) if !status.success() => format!("It ended with {status}."),
            Ending::Exited(_) => return None,
        })
    }

    pub fn report(&self, time_limit: Duration) -> String {
        let cause = self.mishap(time_limit).unwrap_or_else(|| self.first_difference());
        let input = self.case.input();
        let mut parts = vec![
            block("The smallest input that fails:", &Vec::from_iter(input.lines()), usize::MAX),
            block("The right output:", &visible(&self.right), LINES_SHOWN),
            block("Its output:", &visible(&self.run.output), LINES_SHOWN),
        ];
        if let errors @ [_, ..] = &visible(&self.run.errors)[..] {
            parts.push(block("Its errors:", errors, LINES_SHOWN));
        }
        format!("\n{}\n{cause}", parts.concat())
    }

    fn first_difference(&self) -> String {
        const CONTEXT: usize = 30;
        let (right, own) = (visible(&self.right), visible(&self.run.output));
        let line = right.iter().zip(&own).take_while(|(right, own)| right == own).count();
        let (Some(right), Some(own)) = (right.get(line), own.get(line)) else {
            let (own, right) = (text::plural(own.len(), "line"), right.len());
            return format!("It printed {own}, not {right}.");
        };
        let same = right.chars().zip(own.chars()).take_while(|(right, own)| right == own).count();
        let start = same.saturating_sub(CONTEXT);
        let around = |line: &str| {
            let part = String::from_iter(line.chars().skip(start).take(2 * CONTEXT));
            text::one_line(&part).into_owned()
        };
        let (right, own, indent) = (around(right), around(own), " ".repeat(same - start));
        let place = format!("line {}, column {}", line + 1, same + 1);
        format!(
            "They first differ at {place}:\n  right  {right}\n  its    {own}\n         {indent}^"
        )
    }
}

/// Indented under a title. Of too many lines the first and the last are kept.
fn block(title: &str, lines: &[&str], most: usize) -> String {
    let shown =
        |line: &&str| format!("  {}\n", text::printable(&text::abridged(line, WIDTH_SHOWN)));
    let indented = |lines: &[&str]| String::from_iter(lines.iter().map(shown));
    let body = match lines.len() {
        0 => "  (nothing)\n".to_owned(),
        count if count <= most => indented(lines),
        count => {
            let (first, last) =
                (indented(&lines[..most / 2]), indented(&lines[count - most / 2..]));
            format!("{first}  … {} …\n{last}", text::plural(count - most, "more line"))
        }
    };
    format!("{title}\n{body}")
}
