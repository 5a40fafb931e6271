//! Text in any script as glyphs, joined and ordered as its readers expect.

use std::ops::Range;
use std::sync::Arc;

use encoding_rs::GBK;
use harfrust::{Direction, ShapeOptions, ShaperData, ShaperInstance, UnicodeBuffer, script};
use unicode_bidi::ParagraphBidiInfo;
use unicode_script::{Script, UnicodeScript};

use super::fonts::Font;
use crate::bad_input::{BadInput, refuse};
use crate::text::printable;

/// A function that finds a font which has all the given characters.
pub type FindFont<'a> = &'a dyn Fn(&[char]) -> Option<Arc<Font>>;

/// A line of glyphs, from left to right. Lengths are for size 1.
#[derive(Debug)]
pub struct Shaped {
    pub text: String,
    pub has_right_to_left: bool,
    pub glyphs: Vec<Glyph>,
    pub width: f32,
}

#[derive(Debug)]
pub struct Glyph {
    pub font: Arc<Font>,
    pub id: u16,
    /// The glyph's position, from the left end of the baseline.
    pub at: [f32; 2],
    /// The characters that it stands for. If several glyphs share them, only the first has them here.
    pub text: String,
}

/// Guesses the language of `text`, which decides the forms that its Han characters take.
pub fn han_language(text: &str) -> &'static str {
    let told = text.chars().find_map(|c| match c.script() {
        Script::Hiragana | Script::Katakana => Some("ja"),
        Script::Hangul => Some("ko"),
        _ => None,
    });
    // GB 2312, the set of simplified characters, is the part of GBK with no byte under A1.
    let han: String = text.chars().filter(|c| c.script() == Script::Han).collect();
    let is_simplified = GBK.encode(&han).0.iter().all(|&byte| byte >= 0xa1);
    told.unwrap_or(if is_simplified { "zh-Hans" } else { "zh-Hant" })
}

pub fn shape(text: &str, language: &str, find: FindFont) -> Result<Shaped, BadInput> {
    if let Some(control) = text.chars().find(|c| c.is_control()) {
        return Err(no_font(control));
    }
    let bidi = ParagraphBidiInfo::new(text, None);
    let mut shaped = Shaped {
        text: text.to_owned(),
        has_right_to_left: bidi.has_rtl(),
        glyphs: Vec::new(),
        width: 0.0,
    };
    let (levels, runs) = bidi.visual_runs(0..text.len());
    for run in runs {
        let is_right_to_left = levels[run.start].is_rtl();
        let mut pieces = Vec::new();
        for script in by_script(&text[run]) {
            pieces.extend(by_font(script, find)?);
        }
        if is_right_to_left {
            pieces.reverse();
        }
        for (piece, font) in pieces {
            shaped.add(piece, language, &font, is_right_to_left);
        }
    }
    if shaped.glyphs.is_empty() {
        refuse!("it has nothing that shows: type it again");
    }
    Ok(shaped)
}

impl Shaped {
    fn add(&mut self, text: &str, language: &str, font: &Arc<Font>, is_right_to_left: bool) {
        let face = font.face();
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        buffer.set_direction(if is_right_to_left {
            Direction::RightToLeft
        } else {
            Direction::LeftToRight
        });
        if let Ok(language) = language.parse() {
            buffer.set_language(language);
        }
        // Fonts list a language's glyph forms by script. Punctuation has no script, so it is given Han.
        if text.chars().all(|c| own_script(c).is_none()) && !is_right_to_left {
            buffer.set_script(script::HAN);
        }
        buffer.guess_segment_properties();
        let data = ShaperData::new(&face.tables);
        let bold = ShaperInstance::from_coords(&face.tables, face.bold.coords().to_vec());
        let shaper = data.shaper(&face.tables).instance(Some(&bold)).build();
        let set = shaper.shape(buffer, ShapeOptions::new());

        let em = |units: i32| units as f32 / face.em;
        let clusters: Vec<usize> = set
            .glyph_infos()
            .iter()
            .map(|info| info.cluster as usize)
            .collect();
        for (index, (info, place)) in set
            .glyph_infos()
            .iter()
            .zip(set.glyph_positions())
            .enumerate()
        {
            let start = clusters[index];
            let end = clusters
                .iter()
                .copied()
                .filter(|&other| other > start)
                .min()
                .unwrap_or(text.len());
            let stands_for = if clusters[..index].contains(&start) {
                ""
            } else {
                &text[start..end]
            };
            let at = [self.width + em(place.x_offset), em(place.y_offset)];
            // Skip an invisible character that the font lacks, which would be drawn as a box.
            if info.glyph_id != 0 {
                self.glyphs.push(Glyph {
                    font: Arc::clone(font),
                    id: info.glyph_id as u16,
                    at,
                    text: stands_for.to_owned(),
                });
                self.width += em(place.x_advance);
            }
        }
    }
}

/// The script of `c`, unless all scripts use it, as they do spaces and digits.
fn own_script(c: char) -> Option<Script> {
    Some(c.script()).filter(|script| !matches!(script, Script::Common | Script::Inherited))
}

fn by_script(text: &str) -> Vec<&str> {
    let (mut pieces, mut start, mut script) = (Vec::new(), 0, None);
    for (at, own) in text
        .char_indices()
        .filter_map(|(at, c)| Some((at, own_script(c)?)))
    {
        if script.replace(own).is_some_and(|before| before != own) {
            pieces.push(&text[start..at]);
            start = at;
        }
    }
    pieces.push(&text[start..]);
    pieces
}

/// Splits text of one script by font. Letters join only within a font, so it prefers one that has them all.
fn by_font<'a>(text: &'a str, find: FindFont) -> Result<Vec<(&'a str, Arc<Font>)>, BadInput> {
    let letters: Vec<char> = text
        .chars()
        .filter(|&c| own_script(c).is_some() && !is_unseen(c))
        .collect();
    let main = find(&letters);
    let mut pieces: Vec<(Range<usize>, Arc<Font>)> = Vec::new();
    for (at, c) in text.char_indices() {
        let font = match pieces.last() {
            Some((_, before)) if is_unseen(c) => Arc::clone(before),
            None if is_unseen(c) => continue,
            _ => main
                .clone()
                .filter(|main| main.has(&[c]))
                .or_else(|| find(&[c]))
                .ok_or_else(|| no_font(c))?,
        };
        match pieces.last_mut() {
            Some((range, before)) if Arc::ptr_eq(before, &font) => range.end = at + c.len_utf8(),
            _ => pieces.push((at..at + c.len_utf8(), font)),
        }
    }
    Ok(pieces
        .into_iter()
        .map(|(range, font)| (&text[range], font))
        .collect())
}

/// Whether `c` is an invisible mark of joining, direction or style, which needs no glyph.
const fn is_unseen(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

fn no_font(c: char) -> BadInput {
    BadInput(format!(
        "no font on this computer can print \"{}\" (U+{:04X}): install one that has it, or leave it out",
        printable(&c.to_string()),
        u32::from(c)
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Shapes `text` with two fixed fonts, so that the tests do not depend on what is installed.
    fn shaped(text: &str) -> Result<Shaped, BadInput> {
        let other = Font {
            name: "DejaVu".to_owned(),
            data: dejavu::sans::bold().into(),
            index: 0,
        };
        let fonts = [Font::built_in(), other].map(Arc::new);
        shape(text, "en", &|characters| {
            fonts.iter().find(|font| font.has(characters)).cloned()
        })
    }

    #[test]
    fn right_to_left_words_run_that_way_and_numbers_in_them_do_not() {
        let from_the_left = |text| {
            String::from_iter(
                shaped(text)
                    .unwrap()
                    .glyphs
                    .into_iter()
                    .map(|glyph| glyph.text),
            )
        };
        assert_eq!(from_the_left("Łódź אבג 12"), "Łódź 12 גבא");
        assert_eq!(from_the_left("אב 12 Bingo"), "Bingo 12 בא");
    }

    #[test]
    fn arabic_letters_take_their_joined_forms() {
        // Three of the letter beh are its final, medial and initial forms, from the left.
        let glyphs = shaped("ببب").unwrap().glyphs;
        let face = glyphs[0].font.face();
        let forms = ['\u{fe90}', '\u{fe92}', '\u{fe91}'].map(|form| face.glyph(form).unwrap());
        assert_eq!(Vec::from_iter(glyphs.iter().map(|glyph| glyph.id)), forms);
    }

    #[test]
    fn a_character_that_no_font_has_is_named() {
        assert!(shaped("₹5 Ωж\u{200d}").is_ok());
        assert!(shaped("a山").unwrap_err().0.contains("\"山\" (U+5C71)"));
    }
}
