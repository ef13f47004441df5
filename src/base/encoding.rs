//! Bytes as text: UTF-8 where they are that, and else the user's choice or the library's guess.

use std::borrow::Cow;
use std::io::Read;
use std::sync::OnceLock;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use yore::CodePage;
use yore::code_pages::{CP437, CP850, CP852};

pub const BYTE_ORDER_MARK: &str = "\u{feff}";

/// One of the web's encodings, or a code page of DOS, in which many old collections were typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Web(&'static encoding_rs::Encoding),
    Dos(DosPage),
}

/// Its place among `DOS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DosPage(usize);

const DOS: [(&str, &dyn CodePage); 3] = [("cp437", &CP437), ("cp850", &CP850), ("cp852", &CP852)];

impl Encoding {
    pub const UTF_8: Encoding = Encoding::Web(encoding_rs::UTF_8);

    pub fn named(name: &str) -> Option<Encoding> {
        let web = encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
        let dos = || DOS.iter().position(|(own, _)| own.eq_ignore_ascii_case(name));
        web.map(Encoding::Web).or_else(|| dos().map(DosPage).map(Encoding::Dos))
    }

    pub fn name(self) -> &'static str {
        match self {
            Encoding::Web(web) => web.name(),
            Encoding::Dos(DosPage(page)) => DOS[page].0,
        }
    }

    pub fn is_ascii_compatible(self) -> bool {
        !matches!(self, Encoding::Web(web) if !web.is_ascii_compatible())
    }

    /// Of a whole file, which may start with a byte order mark.
    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        if let Encoding::Web(web) = self { web.decode(bytes).0 } else { self.decode_part(bytes) }
    }

    pub fn decode_part(self, bytes: &[u8]) -> Cow<'_, str> {
        match self {
            Encoding::Web(web) => web.decode_without_bom_handling(bytes).0,
            Encoding::Dos(DosPage(page)) => DOS[page].1.decode_lossy(bytes),
        }
    }

    pub fn encode(self, text: &str) -> Cow<'_, [u8]> {
        // encoding_rs decodes UTF-16 but does not write it.
        let wide = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
        match self {
            Encoding::Web(web) if web == encoding_rs::UTF_16LE => wide(u16::to_le_bytes),
            Encoding::Web(web) if web == encoding_rs::UTF_16BE => wide(u16::to_be_bytes),
            Encoding::Web(web) => web.encode(text).0,
            Encoding::Dos(DosPage(page)) => DOS[page].1.encode_lossy(text, b'?'),
        }
    }
}

/// How many of the first bytes are UTF-8.
#[inline]
pub fn utf8_valid_up_to(bytes: &[u8]) -> usize {
    encoding_rs::Encoding::utf8_valid_up_to(bytes)
}

static CHOSEN: OnceLock<Encoding> = OnceLock::new();

/// From now on this process guesses no encoding.
pub fn choose(encoding: Encoding) {
    CHOSEN.get_or_init(|| encoding);
}

pub fn chosen() -> Option<Encoding> {
    CHOSEN.get().copied()
}

/// The country that tips a close guess: that of the user's locale, or one in Western Europe.
pub fn hint() -> String {
    let locale = sys_locale::get_locale().unwrap_or_default();
    let is_country = |part: &&str| part.len() == 2 && part.bytes().all(|b| b.is_ascii_uppercase());
    locale.split('-').find(is_country).unwrap_or("FR").to_ascii_lowercase()
}

/// The encoding of text that is not UTF-8, from samples of it.
pub fn guess<'a>(samples: impl IntoIterator<Item = &'a [u8]>) -> Encoding {
    chosen().unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        for sample in samples {
            detector.feed(sample, false);
        }
        detector.feed(b"\n", true);
        Encoding::Web(detector.guess(Some(hint().as_bytes()), Utf8Detection::Deny))
    })
}

/// The note that tells of a guess, unless there was none.
pub fn notice(file: &str, encoding: Encoding) -> Option<String> {
    let is_guess =
        chosen().is_none() && encoding != Encoding::UTF_8 && encoding.is_ascii_compatible();
    let name = encoding.name();
    is_guess.then(|| {
        format!("{file} is not UTF-8, and was read as {name}; `--encoding NAME` reads it otherwise, as `cp437` does a file from DOS")
    })
}

/// The encoding that these bytes are most likely in.
pub fn of(bytes: &[u8]) -> Encoding {
    match encoding_rs::Encoding::for_bom(bytes) {
        Some((marked, _)) => Encoding::Web(marked),
        None if is_utf8(bytes) => Encoding::UTF_8,
        None => guess([bytes]),
    }
}

pub fn is_utf8(bytes: &[u8]) -> bool {
    utf8_valid_up_to(bytes) == bytes.len()
}

/// Bytes in any usual encoding as text.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    of(bytes).decode(bytes)
}

/// The bytes as text, with `?` for each that is not UTF-8. If there are any, the bytes as they
/// were come too.
pub fn replace_invalid_utf8(mut bytes: Vec<u8>) -> (String, Option<Vec<u8>>) {
    let mut valid = utf8_valid_up_to(&bytes);
    let original = (valid < bytes.len()).then(|| bytes.clone());
    while let Some(odd) = bytes.get_mut(valid) {
        *odd = b'?';
        valid += utf8_valid_up_to(&bytes[valid..]);
    }
    // SAFETY: every byte has just been checked, four times as fast as `String::from_utf8` would.
    (unsafe { String::from_utf8_unchecked(bytes) }, original)
}

/// A stream without its byte order mark, and in UTF-8 if the mark or the user said UTF-16.
pub fn transcoded<R: Read>(bytes: R) -> DecodeReaderBytes<R, Vec<u8>> {
    let wide = match chosen() {
        Some(Encoding::Web(web)) if !web.is_ascii_compatible() => Some(web),
        _ => None,
    };
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(wide).bom_override(true).utf8_passthru(true).strip_bom(true).build(bytes)
}
