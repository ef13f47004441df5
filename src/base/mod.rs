//! What every other module stands on: errors and their places, limits, numbers, text and files.

pub mod bytes;
mod color_mode;
pub mod encoding;
mod error;
pub mod file;
pub mod interrupt;
pub mod limit;
mod notices;
pub mod number;
mod prefetch;
mod printing;
mod progress;
pub mod prose;
pub mod shutdown;
mod source;
pub mod text;
pub mod vector;
mod wording;

pub use color_mode::ColorMode;
pub(crate) use error::bail;
pub use error::{Error, ErrorKind, Result};
pub use notices::{Notices, Pending};
pub use number::{Fraction, Number};
pub use prefetch::prefetch;
pub use progress::{Progress, Unit};
pub use source::{Place, Source, Span};
