//! A table in aligned columns.

use unicode_width::UnicodeWidthStr;

use super::surface::CellStyle;
use super::{Surface, WIDEST_COLUMN, WriteLines};
use crate::base::text::one_line;
use crate::draw::{Cell, Table};

pub fn draw(table: &Table, surface: Surface) -> String {
    let widths = table.widths(|text| one_line(text).width().min(WIDEST_COLUMN));
    let write = |text: &mut String, row: &[Cell]| {
        for (cell, &width) in row.iter().zip(&widths) {
            text.aligned(&one_line(&cell.text), width, cell.is_number);
            text.spaces(2);
        }
    };
    let mut text = String::new();
    if let Some(heading) = table.heading() {
        write(&mut text, &heading);
        text = surface.paint(text.trim_end(), CellStyle { is_bold: true, ..CellStyle::default() });
        text.end_line();
    }
    for row in &table.rows {
        write(&mut text, row);
        text.end_line();
    }
    text
}
