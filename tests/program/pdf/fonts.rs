//! Titles in the tiny fonts of `tests/fonts`, whose `make.py` gives each glyph's width.

use std::fs;
use std::io::Cursor;
use std::path::Path;
use std::process::Command;

use skrifa::raw::TableProvider;

use super::find;
use crate::{BINGO, User};

/// The file that is printed when only these `fonts` are installed, or else the error.
fn print(fonts: &[&str], format: &str, title: &str) -> Result<Vec<u8>, String> {
    let user = User::new();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fonts");
    for font in fonts {
        fs::copy(folder.join(font), user.path(font)).unwrap();
    }
    let config = "<fontconfig><dir>~</dir></fontconfig>";
    fs::write(user.path("fonts.conf"), config).unwrap();
    let output = Command::new(BINGO)
        .args(["print", "-o", "out", "--series", "7", "--count", "1"])
        .args(["--format", format, "--title", title])
        .envs(user.folders())
        .env("FONTCONFIG_FILE", user.path("fonts.conf"))
        .current_dir(user.path(""))
        .output()
        .unwrap();
    fs::read(user.path("out"))
        .or_else(|_| fs::read(user.path("out/000007-001-1-70.png")))
        .map_err(|_| String::from_utf8(output.stderr).unwrap())
}

/// What stands after the first `start`, up to the next `end`.
fn between<'a>(pdf: &'a [u8], start: &str, end: &str) -> &'a [u8] {
    let rest = &pdf[find(pdf, start.as_bytes()).expect(start) + start.len()..];
    &rest[..find(rest, end.as_bytes()).expect(end)]
}

/// The first font in a `pdf`, which is the first of its packed streams.
fn embedded(pdf: &[u8]) -> Vec<u8> {
    let object = between(pdf, "/FlateDecode", "\nendobj");
    miniz_oxide::inflate::decompress_to_vec_zlib(between(object, "stream\n", "\nendstream"))
        .unwrap()
}

#[test]
fn a_cff_font_is_embedded_as_its_bare_table() {
    let pdf = print(&["regional.otf"], "pdf", "山").unwrap();
    for part in [
        "/Subtype /CIDFontType0\n",
        "/FontFile3",
        "/Subtype /CIDFontType0C\n",
    ] {
        assert!(find(&pdf, part.as_bytes()).is_some(), "{part}");
    }
    // A CFF table starts with its version, 1.0, and the length of its header.
    assert_eq!(embedded(&pdf)[..3], [1, 0, 4]);
}

#[test]
fn an_emoji_that_is_an_sbix_picture_is_refused_by_name() {
    let error = print(&["colour.ttf"], "pdf", "Party 🎉").unwrap_err();
    assert!(error.contains("can print \"🎉\" (U+1F389)"), "{error}");
}

/// The widths of the glyphs in a `pdf`'s first font, after the one for missing characters.
fn widths(pdf: &[u8]) -> &str {
    str::from_utf8(between(pdf, "/W [0 [500 ", "]")).unwrap()
}

#[test]
fn han_takes_the_forms_of_the_whole_title_s_language() {
    let [japanese, korean, simplified, traditional] = ["610", "620", "630", "640"];
    for (title, forms) in [
        ("山の山", japanese),
        ("體ビ", japanese),
        ("の Bingo。", japanese),
        ("山한", korean),
        ("山。", simplified),
        ("山體", traditional),
        // It is broken into lines, of which only the last has kana.
        (
            "山山山山山山山山山山山山 山山山山山山山山山山山の",
            japanese,
        ),
    ] {
        let pdf = print(&["regional.otf"], "pdf", title).unwrap();
        assert_eq!(widths(&pdf), forms, "{title}");
    }
}

#[test]
fn a_variable_font_is_bold_in_a_pdf() {
    for font in ["variable.ttf", "variable.otf"] {
        // The regular font would win by its name, and by the weight that the other starts at.
        let pdf = print(&["regional.otf", font], "pdf", "山山").unwrap();
        assert_eq!(widths(&pdf), "800", "{font}");

        let text = str::from_utf8(between(&pdf, "BT\n/F0 ", "ET")).unwrap();
        let words: Vec<&str> = text.split_whitespace().collect();
        let [size, first, second] = [0, 6, 18].map(|at| words[at].parse::<f32>().unwrap());
        assert!(((second - first) / size - 0.8).abs() < 1e-4, "{text}");

        // CFF2 outlines too are embedded as TrueType ones.
        assert!(find(&pdf, b"/FontFile2").is_some(), "{font}");
        let file = embedded(&pdf);
        let subset = skrifa::FontRef::new(&file).unwrap();
        let glyph = subset
            .loca(None)
            .unwrap()
            .get_glyf(1_u16.into(), &subset.glyf().unwrap());
        assert_eq!(glyph.unwrap().unwrap().x_max(), 700, "{font}");
    }
}

#[test]
fn a_variable_font_is_bold_in_a_picture() {
    for font in ["variable.ttf", "variable.otf"] {
        let mut decoder = png::Decoder::new(Cursor::new(print(&[font], "png", "山").unwrap()));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut greys = vec![0; 1200 * 560];
        decoder.read_info().unwrap().next_frame(&mut greys).unwrap();
        // The title is 64 pixels to the em, so its box of 0.7 em is 45 across. It starts 60 in.
        let through_the_title = &greys[1200 * 70..][40..600];
        let ink = through_the_title.iter().filter(|&&grey| grey < 128);
        assert_eq!(ink.count(), 45, "{font}");
    }
}
