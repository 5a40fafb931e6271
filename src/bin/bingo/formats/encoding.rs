//! The bytes of a user's text, whatever saved them.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use crate::bad_input::{BadInput, refuse};

/// The most bytes in a file, a paste or a line of input.
pub const LARGEST: usize = 1 << 20;

pub fn check_size(bytes: usize) -> Result<(), BadInput> {
    if bytes > LARGEST {
        refuse!("it is over the limit of 1 MiB: leave out all that is not needed");
    }
    Ok(())
}

/// Guesses a text's encoding from its `start`. When decoding, a byte-order mark overrules the guess.
pub fn encoding_of(start: &[u8]) -> &'static Encoding {
    guess(start, false, &region_of(sys_locale::get_locales()))
}

/// Like [`encoding_of`], for `bytes` after which nothing follows.
pub fn encoding_of_whole(bytes: &[u8]) -> &'static Encoding {
    guess(bytes, true, &region_of(sys_locale::get_locales()))
}

pub fn decode(bytes: &[u8]) -> String {
    encoding_of_whole(bytes).decode(bytes).0.into_owned()
}

fn guess(bytes: &[u8], is_whole: bool, region: &str) -> &'static Encoding {
    match bytes {
        // The detector never names UTF-16, which we promise to read even without its mark.
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, is_whole);
            detector.guess(Some(region.as_bytes()), Utf8Detection::Allow)
        }
    }
}

/// The first country that the `locales` name, as the detector wants it: `pl` for `pl-PL`.
fn region_of(mut locales: impl Iterator<Item = String>) -> String {
    let is_a_country =
        |part: &&str| part.len() == 2 && part.bytes().all(|byte| byte.is_ascii_alphabetic());
    locales
        .find_map(|locale| Some(locale.split('-').skip(1).find(is_a_country)?.to_lowercase()))
        // With no country at all, a short text's £ is taken for Ł.
        .unwrap_or_else(|| "uk".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode_in(locales: &[&str], bytes: &[u8]) -> String {
        let region = region_of(locales.iter().map(|&locale| locale.to_owned()));
        guess(bytes, true, &region).decode(bytes).0.into_owned()
    }

    /// Decodes in the same way whatever the locale of the tests is.
    fn decode(bytes: &[u8]) -> String {
        decode_in(&[], bytes)
    }

    #[test]
    fn the_user_s_country_chooses_among_the_latin_code_pages() {
        for (locales, saved, text) in [
            (
                &["pl", "pl-PL"][..],
                &b"Pawe\xb3 i \xa3ucja"[..],
                "Paweł i Łucja",
            ),
            (&["cs-CZ"], b"Ji\xf8\xed a Zden\xeck", "Jiří a Zdeněk"),
            (
                &["lt-LT"],
                b"R\xfbta ir Egl\xeb \xfeaid\xfeia",
                "Rūta ir Eglė žaidžia",
            ),
            (&["tr-Latn-TR"], b"Ay\xfee ve Ya\xf0mur", "Ayşe ve Yağmur"),
            (&["en-GB"], b"worth \xa35", "worth £5"),
            (
                &["en-IE"],
                b"Zo\xeb\x92s Hall, worth \x805",
                "Zoë’s Hall, worth €5",
            ),
            (&["C", "es-419", "x-É", ""], b"worth \xa35", "worth £5"),
        ] {
            assert_eq!(decode_in(locales, saved), text);
        }
    }

    #[test]
    fn a_last_letter_is_cut_short_only_if_more_may_follow() {
        assert_eq!(decode(b"7 Andr\xe9"), "7 André");
        assert_eq!(encoding_of(b"7 Andr\xc3"), encoding_rs::UTF_8);
    }

    #[test]
    fn common_encodings_give_the_same_text() {
        assert_eq!(decode(b"\xff\xfe1\x002\x00"), "12");
        assert_eq!(decode(b"\xfe\xff\x001\x002"), "12");
        assert_eq!(decode(b"1\x002\x00"), "12");
        assert_eq!(decode(b"\x001\x002"), "12");
        assert_eq!(decode(b"Zo\xeb\xa012"), "Zoë\u{a0}12");
        assert_eq!(decode(b"\x93\x805\x94"), "“€5”");
        assert_eq!(decode(b"worth = \"\xa35\""), "worth = \"£5\"");
    }

    #[test]
    fn a_russian_spreadsheet_is_read_in_its_own_code_page() {
        let saved = b"11;\xc1\xe0\xf0\xe0\xe1\xe0\xed\xed\xfb\xe5 \xef\xe0\xeb\xee\xf7\xea\xe8\r\n";
        assert_eq!(decode(saved), "11;Барабанные палочки\r\n");
    }
}
