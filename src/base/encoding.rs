//! Bytes as text: UTF-8 where they are that, and else the user's choice or the library's guess.

use std::borrow::Cow;
use std::io::Read;
use std::sync::OnceLock;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
pub use encoding_rs::Encoding;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

static CHOSEN: OnceLock<&Encoding> = OnceLock::new();

/// From now on this process guesses no encoding.
pub fn choose(encoding: &'static Encoding) {
    CHOSEN.get_or_init(|| encoding);
}

pub fn chosen() -> Option<&'static Encoding> {
    CHOSEN.get().copied()
}

/// The country that tips a close guess: that of the user's locale, or one in Western Europe.
pub fn hint() -> String {
    let locale = sys_locale::get_locale().unwrap_or_default();
    let is_country = |part: &&str| part.len() == 2 && part.bytes().all(|b| b.is_ascii_uppercase());
    locale.split('-').find(is_country).unwrap_or("FR").to_ascii_lowercase()
}

/// The encoding of text that is not UTF-8, from samples of it.
pub fn guess<'a>(samples: impl IntoIterator<Item = &'a [u8]>) -> &'static Encoding {
    chosen().unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        for sample in samples {
            detector.feed(sample, false);
        }
        detector.feed(b"\n", true);
        detector.guess(Some(hint().as_bytes()), Utf8Detection::Deny)
    })
}

/// The note that tells of a guess, unless there was none.
pub fn notice(file: &str, encoding: &'static Encoding) -> Option<String> {
    let is_guess = chosen().is_none() && encoding.output_encoding() != encoding_rs::UTF_8;
    let name = encoding.name();
    is_guess.then(|| {
        format!("{file} is not UTF-8, and was read as {name}; `--encoding NAME` reads it otherwise")
    })
}

/// The encoding that these bytes are most likely in.
pub fn of(bytes: &[u8]) -> &'static Encoding {
    match Encoding::for_bom(bytes) {
        Some((encoding, _)) => encoding,
        None if is_utf8(bytes) => encoding_rs::UTF_8,
        None => guess([bytes]),
    }
}

pub fn is_utf8(bytes: &[u8]) -> bool {
    Encoding::utf8_valid_up_to(bytes) == bytes.len()
}

/// Bytes in any usual encoding as text.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    of(bytes).decode(bytes).0
}

/// The bytes as text, with `?` for each that is not UTF-8. If there are any, the bytes as they
/// were come too.
pub fn replace_invalid_utf8(mut bytes: Vec<u8>) -> (String, Option<Vec<u8>>) {
    let mut valid = Encoding::utf8_valid_up_to(&bytes);
    let original = (valid < bytes.len()).then(|| bytes.clone());
    while let Some(odd) = bytes.get_mut(valid) {
        *odd = b'?';
        valid += Encoding::utf8_valid_up_to(&bytes[valid..]);
    }
    // SAFETY: every byte has just been checked, four times as fast as `String::from_utf8` would.
    (unsafe { String::from_utf8_unchecked(bytes) }, original)
}

/// A stream without its byte order mark, and in UTF-8 if the mark or the user said UTF-16.
pub fn transcoded<R: Read>(bytes: R) -> DecodeReaderBytes<R, Vec<u8>> {
    let wide = chosen().filter(|encoding| !encoding.is_ascii_compatible());
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(wide).bom_override(true).utf8_passthru(true).strip_bom(true).build(bytes)
}
