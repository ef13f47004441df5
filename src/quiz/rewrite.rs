//! Rules that rewrite what a learner typed. They are data, so a page can be given the same ones.

use std::sync::OnceLock;

use regex::Regex;

/// Replaces every match. Patterns keep to what Rust and JavaScript read alike.
pub struct RewriteRule {
    pattern: String,
    replacement: String,
    /// An export needs only the text.
    compiled: OnceLock<Regex>,
}

impl RewriteRule {
    /// In the replacement, `${1}` is the first group.
    pub(super) fn new(pattern: &str, replacement: &str) -> RewriteRule {
        RewriteRule {
            pattern: pattern.into(),
            replacement: replacement.into(),
            compiled: OnceLock::new(),
        }
    }

    /// The pattern and the replacement, as JavaScript writes them.
    pub fn for_script(&self) -> [String; 2] {
        [self.pattern.clone(), self.replacement.replace("${", "$0").replace('}', "")]
    }
}

pub(super) fn rewrite(text: &str, rules: &[RewriteRule]) -> String {
    rules.iter().fold(text.to_owned(), |text, rule| {
        let compile = || Regex::new(&rule.pattern).expect("the rules of chs are sound");
        rule.compiled
            .get_or_init(compile)
            .replace_all(&text, rule.replacement.as_str())
            .into_owned()
    })
}

/// A pattern that matches just this text. JavaScript refuses the needless escapes of Rust's own.
pub(super) fn literal(text: &str) -> String {
    let escape = |sign| r"\^$.*+?()[]{}|".contains(sign).then_some('\\');
    text.chars().flat_map(|sign| escape(sign).into_iter().chain([sign])).collect()
}
