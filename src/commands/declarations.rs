//! A session's functions, variables and settings, written as a script that declares them again.

use crate::base::{Error, ErrorKind, Number, Result, bail, interrupt, limit, text};
use crate::chess::{Role, words};
use crate::game::{Rules, View, script};
use crate::notation::Letters;
use crate::notation::fen;
use crate::runtime::{Settings, TextKind, Value, Workspace};

/// So that the script can be loaded, with room for the session's game.
const MOST_BYTES: usize = limit::FILE_BYTES / 2;

#[derive(Default)]
pub struct WorkspaceScript {
    /// Whole lines.
    pub script: String,
    /// For each variable that could not be written, a sentence on why.
    pub left_out: Vec<String>,
}

/// The script leaves the game as it finds it, and these `rules` in force.
pub fn write(workspace: Workspace, rules: Rules) -> Result<WorkspaceScript> {
    let mut declared = WorkspaceScript::default();
    for function in workspace.functions() {
        let switch = |to: Letters| {
            (function.letters != Letters::ENGLISH).then(|| format!("set letters {}\n", to.code()))
        };
        declared.script.push('\n');
        declared.script.extend(switch(function.letters));
        declared.script.extend(function.doc.lines().map(|line| format!("# {line}\n")));
        declared.script += function.place.source.slice(function.place.span).trim_end();
        declared.script.push('\n');
        declared.script.extend(switch(Letters::ENGLISH));
    }
    // `$args` and `$_` belong to the run and the prompt, not to the session.
    for (name, value) in workspace.variables().filter(|(name, _)| !Workspace::is_built_in(name)) {
        let room = MOST_BYTES.saturating_sub(declared.script.len());
        match (VariableWriter { name, rules, room, temporaries: Vec::new() }).declaration(value) {
            Ok(lines) => declared.script += &lines,
            Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
            Err(error) => {
                declared.left_out.push(format!("${name} is left out: {}", error.message()))
            }
        }
    }
    Ok(declared)
}

/// The statements that turn the `usual` settings into these.
pub fn settings(settings: &Settings, usual: &Settings) -> String {
    let usual = statements(usual);
    let changed = statements(settings).into_iter().filter(|own| !usual.contains(own));
    changed.map(|statement| statement + "\n").collect()
}

fn statements(settings: &Settings) -> Vec<String> {
    let Settings { values, rules, look, below, autoshow, limit, opponent, .. } = settings;
    let worth = |role: Role| format!("values {} ({})", role.char(), number(values.0.get(role)));
    let mut statements = vec![
        format!("set pieces {}", look.pieces.name()),
        format!("set theme {}", look.theme.name()),
        format!("set letters {}", look.letters.code()),
        format!("set autoshow {}", if *autoshow { "on" } else { "off" }),
        format!("rules {}", opponent.map_or(*rules, |it| it.rules_before).name()),
    ];
    statements.extend(Role::ALL.map(worth));
    statements.extend(limit.map(|limit| format!("set {limit}")));
    let side = format!("flip {}", words::colour(*below));
    statements.push(match opponent {
        // It sets the rules and turns the board, which the user may have changed since.
        Some(it) => {
            let (colour, level) = (words::colour(it.colour), it.level.number());
            format!("computer {colour} {level}; rules {}; {side}", rules.name())
        }
        None => side,
    });
    statements
}

/// Writes one variable.
struct VariableWriter<'a> {
    name: &'a str,
    rules: Rules,
    room: usize,
    /// For each game or date in it, the lines that make it and give it a name.
    temporaries: Vec<String>,
}

impl VariableWriter<'_> {
    fn declaration(mut self, value: &Value) -> Result<String> {
        let (name, literal) = (self.name, self.literal(value)?);
        Ok(match self.temporaries.concat() {
            lines if lines.is_empty() => format!("let {name} = {literal}\n"),
            lines => format!("let {name} = none\naside {{\n{lines}${name} = {literal}\n}}\n"),
        })
    }

    fn literal(&mut self, value: &Value) -> Result<String> {
        interrupt::check()?;
        let plain = match value {
            Value::List(list) => match list.bounds() {
                Some((first, last)) => format!("{first}..{last}"),
                None => {
                    let items: Result<Vec<_>> =
                        list.iter().map(|item| self.literal(&item)).collect();
                    return Ok(format!("[{}]", items?.join(", ")));
                }
            },
            Value::Map(map) => {
                let pairs: Result<Vec<_>> = map.iter().map(|pair| self.pair(pair)).collect();
                return Ok(format!("{{{}}}", pairs?.join(", ")));
            }
            Value::Game(view) => self.game(view, "game".into())?,
            Value::Position(view) => {
                let (ply, fen) = (view.ply()?, fen::write(view.position()?));
                self.game(
                    view,
                    format!("positions all | where ply == {ply} and fen == '{fen}' | first"),
                )?
            }
            Value::Picture(_) | Value::Opaque(_) => bail!("a script cannot hold a picture"),
            // Only a game's own facts compare as these do.
            Value::Missing => "(side '')".into(),
            Value::Text(TextKind::Date, date) => self.tag("Date", date)?,
            Value::Text(TextKind::Round, round) => self.tag("Round", round)?,
            Value::Word(_) | Value::Text(..) | Value::Move(_) => text::quoted(&value.to_text()?),
            _ if value.is_number() => number(&value.to_number()?),
            _ => value.to_string(),
        };
        self.spend(plain.len() + ", ".len()).map(|()| plain)
    }

    fn pair(&mut self, (key, value): (&Value, &Value)) -> Result<String> {
        let (written, value) = (self.literal(key)?, self.literal(value)?);
        Ok(match written.starts_with('"') {
            true => format!("{written}: {value}"),
            false => format!("({written}): {value}"),
        })
    }

    /// The variable that will hold the game, once it has been played and `taken`.
    fn game(&mut self, view: &View, taken: String) -> Result<String> {
        self.temporary(&script::write(&view.to_game()?, self.rules), &taken)
    }

    fn tag(&mut self, name: &str, value: &str) -> Result<String> {
        self.temporary(&format!("tag {name} {}", text::quoted(value)), &format!("tag {name}"))
    }

    /// A variable that is given what is `taken` after these statements.
    fn temporary(&mut self, statements: &str, taken: &str) -> Result<String> {
        let name = format!("{}_{}", self.name, self.temporaries.len() + 1);
        let lines = format!("{statements}\nlet {name} = {taken}\n");
        self.spend(lines.len())?;
        self.temporaries.push(lines);
        Ok(format!("${name}"))
    }

    fn spend(&mut self, bytes: usize) -> Result<()> {
        let left = self.room.checked_sub(bytes);
        self.room = left.ok_or_else(|| Error::new("it is too large for a script"))?;
        Ok(())
    }
}

/// With all its digits, of which a script would show only six places.
fn number(number: &Number) -> String {
    let (shown, ratio) = (number.to_string(), number.to_ratio());
    match number {
        // No literal is a floating-point number, but one spreads through arithmetic.
        Number::Float(float) => format!("{float} + 0 * sqrt(2)"),
        _ if Number::parse(&shown)
            .is_some_and(|read| read.is_ok_and(|read| read.to_ratio() == ratio)) =>
        {
            shown
        }
        _ => format!("{} / {}", ratio.numerator(), ratio.denominator()),
    }
}
