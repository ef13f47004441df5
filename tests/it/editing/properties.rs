//! Random edits against a plain tree, and what merging and counting must preserve.

use std::collections::BTreeSet;

use fastrand::Rng;
use shakmaty::san::SanPlus;
use shakmaty::{Chess, Position};

use super::{game, movetext_of};
use crate::harness::{Folder, run};

#[derive(Clone, Default)]
struct Tree {
    played: String,
    comments: Vec<String>,
    clock: bool,
    next: Vec<Tree>,
}

/// A tree with a place in it.
#[derive(Clone, Default)]
struct Model {
    root: Tree,
    path: Vec<usize>,
}

impl Tree {
    fn written(&self) -> Vec<String> {
        let noted = |tree: &Tree| {
            let clock = tree.clock.then(|| "[%clk 0:01:00]".to_owned());
            [tree.played.clone()].into_iter().chain(tree.comments.clone()).chain(clock)
        };
        let Some((main, others)) = self.next.split_first() else { return Vec::new() };
        let mut words = Vec::from_iter(noted(main));
        for other in others {
            words.extend(["(".into()].into_iter().chain(noted(other)).chain(other.written()));
            words.push(")".into());
        }
        words.into_iter().chain(main.written()).collect()
    }

    fn change_all(&mut self, change: &impl Fn(&mut Tree)) {
        change(self);
        self.next.iter_mut().for_each(|next| next.change_all(change));
    }

    /// Each line, and each line with each of its last move's comments.
    fn facts(&self, line: &str, facts: &mut BTreeSet<String>) {
        for next in &self.next {
            let line = format!("{line}{} ", next.played);
            facts.extend(next.comments.iter().map(|comment| format!("{line}{comment}")));
            next.facts(&line, facts);
            facts.insert(line);
        }
    }
}

impl Model {
    fn at(&mut self, depth: usize) -> &mut Tree {
        self.path[..depth].iter().fold(&mut self.root, |tree, &branch| &mut tree.next[branch])
    }

    fn here(&mut self) -> &mut Tree {
        self.at(self.path.len())
    }

    fn line(&mut self) -> Vec<String> {
        (1..=self.path.len()).map(|depth| self.at(depth).played.clone()).collect()
    }

    /// One of the first few legal moves, so that lines often meet.
    fn play(&mut self, rng: &mut Rng) -> Option<String> {
        let mut position = Chess::default();
        for played in self.line() {
            position
                .play_unchecked(played.parse::<SanPlus>().unwrap().san.to_move(&position).unwrap());
        }
        let chosen = *position.legal_moves().get(rng.usize(..3))?;
        let played = SanPlus::from_move(position, chosen).to_string();
        let next = &mut self.here().next;
        let branch = next.iter().position(|next| next.played == played).unwrap_or_else(|| {
            next.push(Tree { played: played.clone(), ..Tree::default() });
            next.len() - 1
        });
        self.path.push(branch);
        Some(played)
    }

    /// Makes a random change, and gives the statement for it.
    fn change(&mut self, rng: &mut Rng) -> Option<String> {
        let choice = rng.u8(..if self.path.is_empty() { 1 } else { 30 });
        let statement = match choice {
            0..18 => return self.play(rng),
            18..22 => {
                let word = format!("word{}", rng.u8(..4));
                self.here().comments.push(word.clone());
                return Some(format!("comment {word}"));
            }
            22 => {
                self.here().clock = true;
                "comment \"[%clk 0:01:00]\""
            }
            23 => {
                self.here().comments.clear();
                "comment none"
            }
            24 => {
                let branch = self.path.pop()?;
                self.here().next.remove(branch);
                "delete"
            }
            25..27 => {
                for depth in 0..self.path.len() {
                    let branch = std::mem::take(&mut self.path[depth]);
                    let promoted = self.at(depth).next.remove(branch);
                    self.at(depth).next.insert(0, promoted);
                }
                "promote"
            }
            27 => {
                self.here().next.clear();
                "cut after"
            }
            28 => {
                self.root.change_all(&|tree| tree.clock = false);
                "strip clocks"
            }
            _ if rng.bool() => {
                self.root.change_all(&|tree| tree.comments.clear());
                "strip comments"
            }
            _ => {
                self.root.change_all(&|tree| tree.next.truncate(1));
                self.path.truncate(self.path.iter().take_while(|&&branch| branch == 0).count());
                "strip variations"
            }
        };
        Some(statement.to_owned())
    }

    fn random(rng: &mut Rng) -> (Model, String) {
        let (mut model, mut earlier, mut script) = (Model::default(), Vec::new(), Vec::new());
        for _ in 0..rng.usize(..70) {
            let before = model.clone();
            match rng.u8(..10) {
                0 if !earlier.is_empty() => {
                    model = earlier.pop().unwrap();
                    script.push("undo".to_owned());
                }
                1..3 if !model.path.is_empty() => {
                    let steps = rng.usize(1..=model.path.len().min(3));
                    model.path.truncate(model.path.len() - steps);
                    script.push(format!("back {steps}"));
                }
                _ => script.extend(model.change(rng).inspect(|_| earlier.push(before))),
            }
        }
        (model, script.join("\n"))
    }
}

/// The moves, brackets and words of some PGN, with each clock after the words beside it.
fn words(pgn: &str) -> Vec<String> {
    let mut text = String::new();
    for piece in movetext_of(pgn).split(['{', '}']) {
        let (rest, clocks) = (piece.replace("[%clk 0:01:00]", ""), piece.matches("[%clk").count());
        text += &format!("{rest} {}", "clock ".repeat(clocks));
    }
    let text = text.replace('(', " ( ").replace(')', " ) ");
    let words = text.split_whitespace().filter(|word| !word.ends_with(['.', '*']));
    words.map(|word| word.replace("clock", "[%clk 0:01:00]")).collect()
}

#[test]
fn random_edits_agree_with_a_plain_tree() {
    for seed in 0..60 {
        let (mut model, script) = Model::random(&mut Rng::with_seed(seed));
        let reloaded = "let old = pgn; save a.chs; reset; load a.chs; assert pgn == $old";
        let printed = run(&format!("{script}\n{reloaded}; print history; pgn")).ok();
        let (history, pgn) = printed.split_once('\n').unwrap();
        assert_eq!(history, format!("[{}]", model.line().join(", ")), "seed {seed}");
        assert_eq!(words(pgn), model.root.written(), "seed {seed}");
    }
}

#[test]
fn merging_loses_nothing_and_merging_again_changes_nothing() {
    for seed in 0..20 {
        let (folder, mut rng, mut facts) = (Folder::new(), Rng::with_seed(seed), BTreeSet::new());
        let mut scripts = String::new();
        for _ in 0..4 {
            let (model, script) = Model::random(&mut rng);
            model.root.facts("", &mut facts);
            scripts += &format!("reset\n{script}\nsave a.pgn append\n");
        }
        let merges = "games a.pgn | merge | save b.pgn; games b.pgn a.pgn | merge | save c.pgn
            for place in games b.pgn | positions all | skip 1 { load $place
                print (history | join \" \"), \"/\", notes.text }";
        let printed = folder.run(&(scripts + merges)).ok().replace("\n\n", " ");
        let mut merged = BTreeSet::new();
        for (line, said) in printed.lines().filter_map(|row| row.split_once("/ ")) {
            let said = said.split(' ').filter(|word| *word != "none");
            merged.extend(said.chain([""]).map(|word| format!("{line}{word}")));
        }
        assert_eq!(merged, facts, "seed {seed}");
        assert_eq!(folder.read("c.pgn"), folder.read("b.pgn"), "seed {seed}");
    }
}

#[test]
fn a_trees_counts_agree_with_filters() {
    let mut rng = Rng::with_seed(1);
    let games = (0..120).map(|_| {
        let mut model = Model::default();
        let line = Vec::from_iter((0..rng.usize(..6)).filter_map(|_| model.play(&mut rng)));
        let result = ["1-0", "0-1", "1/2-1/2"][rng.usize(..3)];
        game(&["White=Ash"], &format!("{} {result}", line.join(" ")))
    });
    let script = r#"
        def filtered(line) {
            let all = games a.pgn | where (history | first ($line | count)) == $line
            let percent = $all | map 100 * (points ash) | mean
            return [$all | count, ($percent + 0.5) // 1]
        }
        for place in games a.pgn | tree min 3 depth 4 | positions all {
            load $place
            let sums = filtered (history)
            assert notes.text == "$($sums[0]) games, White scores $($sums[1])%"
            print ply
        }"#;
    let folder = Folder::new().with("a.pgn", String::from_iter(games));
    let places = folder.run(script).ok().lines().count();
    let common = |depth| {
        let starts = format!("where ply >= {depth} | tally (history | first {depth})");
        let counted = folder.run(&format!("games a.pgn | {starts} | where $it.count >= 3 | count"));
        counted.ok().parse::<usize>().unwrap()
    };
    assert_eq!(places, (0..=4).map(common).sum::<usize>());
    assert!(places > 15);
}
