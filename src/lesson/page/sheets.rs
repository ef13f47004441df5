//! Articles in rows and sheets, as paper has them. A screen shows them one below another.

use std::num::NonZero;

use super::article::{Article, SectionKind};

/// What goes across the sheet, and the exercises that stand side by side beneath it.
#[derive(Default)]
pub struct SheetRow {
    pub across: Option<Article>,
    pub cells: Vec<Article>,
}

/// How many exercises stand side by side, and how many such rows a sheet has.
#[derive(Clone, Copy)]
pub struct Grid {
    pub columns: usize,
    rows: usize,
    cells: usize,
}

impl Grid {
    /// What suits so many diagrams on a sheet of A4 or Letter.
    pub fn of(per_page: NonZero<u8>) -> Grid {
        let cells = usize::from(per_page.get());
        let columns = [2, 6, 12].iter().take_while(|&&most| cells > most).count() + 1;
        Grid { columns, rows: cells.div_ceil(columns), cells }
    }

    /// How many more rows a sheet has room for. They stay empty, so that diagrams keep their size.
    pub fn rows_left(self, sheet: &[SheetRow]) -> usize {
        self.rows.saturating_sub(sheet.iter().filter(|row| !row.cells.is_empty()).count())
    }
}

/// Without a grid there is one sheet, which flows, and only quizzes in a series stand in pairs.
pub fn lay_out(articles: Vec<Article>, grid: Option<Grid>) -> Vec<Vec<SheetRow>> {
    let is_quiz = |article: &Article| article.section.kind == SectionKind::Quiz;
    let (mut sheets, mut rows) = (Vec::new(), Vec::<SheetRow>::new());
    let (mut articles, mut cells) = (articles.into_iter().peekable(), 0);
    let mut is_in_series = false;
    while let Some(mut article) = articles.next() {
        let next = articles.peek();
        let is_continued = next.is_some_and(|next| {
            !next.has_text() && (grid.is_some() || is_quiz(&article) && is_quiz(next))
        });
        let is_cell = match grid {
            Some(_) => article.section.kind.is_diagram(),
            None => std::mem::replace(&mut is_in_series, is_continued) || is_continued,
        };
        if !is_cell {
            rows.push(SheetRow { across: Some(article), cells: Vec::new() });
            continue;
        }
        if grid.is_some_and(|grid| cells > 0 && cells % grid.cells == 0) {
            // Text goes with the diagrams that follow it.
            let kept =
                rows.iter().rposition(|row| !row.cells.is_empty()).map_or(0, |last| last + 1);
            let carried = rows.split_off(kept);
            sheets.push(std::mem::replace(&mut rows, carried));
        }
        // Text that introduces a series is no part of its first exercise.
        let introduces = article.has_text() && is_continued && (grid.is_none() || cells == 0);
        let across = introduces.then(|| article.take_text());
        let columns = grid.map_or(2, |grid| grid.columns);
        match rows.last_mut() {
            Some(row) if across.is_none() && row.cells.len() < columns => row.cells.push(article),
            _ => rows.push(SheetRow { across, cells: vec![article] }),
        }
        cells += 1;
    }
    sheets.push(rows);
    sheets
}
