//! What the name under the cursor means.

use super::definitions::DefinitionSite;
use super::document::Analysis;
use crate::base::Span;
use crate::commands::{self, help};
use crate::syntax::trace::Mark;

impl Analysis<'_> {
    /// Where the variable or function at `offset` was declared.
    pub fn definition(&self, offset: usize) -> Option<&DefinitionSite> {
        let (span, mark) = self.mark_at(offset)?;
        let name = self.source.slice(span).trim_start_matches('$');
        match mark {
            Mark::Variable | Mark::NewVariable => {
                self.definitions.variable(name, &self.source, span.range().start + 1)
            }
            Mark::Call | Mark::Stage | Mark::NewFunction => self.definitions.function(name),
            _ => None,
        }
    }

    /// The word at `offset`, and the help on it in Markdown.
    pub fn help(&self, offset: usize) -> Option<(Span, String)> {
        let (span, mark) = self.mark_at(offset)?;
        if let Some(definition) = self.definition(offset) {
            let (heading, doc) = (definition.heading(), &definition.doc);
            return Some((span, format!("{}\n{doc}", fenced(&heading)).trim_end().to_owned()));
        }
        let mut usages = Vec::from_iter(commands::called(self.source.slice(span)));
        if usages.iter().any(|usage| usage.is_stage() == (mark == Mark::Stage)) {
            usages.retain(|usage| usage.is_stage() == (mark == Mark::Stage));
        }
        let entry = |usage| {
            let head = format!("{}\n{}", fenced(&help::usage(usage)), help::summary(usage));
            if usage.example.is_empty() {
                head
            } else {
                format!("{head}\n{}", fenced(usage.example))
            }
        };
        let page = Vec::from_iter(usages.into_iter().map(entry)).join("\n\n");
        let is_name = matches!(mark, Mark::Call | Mark::Stage | Mark::Keyword);
        (is_name && !page.is_empty()).then_some((span, page))
    }
}

fn fenced(code: &str) -> String {
    format!("```chs\n{code}\n```")
}
