//! Finds a font for some characters: the one built in, or else one of this computer's.

use std::borrow::Cow;
use std::cell::{LazyCell, RefCell};
use std::sync::Arc;

use fontdb::{Database, FaceInfo, Stretch, Style};

use super::typeface::{BOLD, Typeface};

#[derive(Debug)]
pub struct Font {
    /// Its PostScript name.
    pub name: String,
    pub data: Cow<'static, [u8]>,
    /// Which font it is, in a file that has several.
    pub index: u32,
}

impl Font {
    /// The built-in font, for Latin, Greek and Cyrillic. PNG pictures also use it in place of Helvetica.
    pub fn built_in() -> Self {
        Self {
            name: "NotoSans-Bold".to_owned(),
            data: notosans::BOLD_TTF.into(),
            index: 0,
        }
    }

    pub fn face(&self) -> Typeface<'_> {
        Typeface::parse(&self.data, self.index).expect("it was parsed when it was found")
    }

    pub fn has(&self, characters: &[char]) -> bool {
        self.face().can_print(characters)
    }
}

thread_local! {
    /// This computer's fonts, which are loaded only if the built-in font lacks a character.
    static INSTALLED: LazyCell<Database> = LazyCell::new(|| {
        let mut fonts = Database::new();
        fonts.load_system_fonts();
        fonts
    });
    /// The fonts found so far. They are tried first, so that a PDF embeds as few as possible.
    static FOUND: RefCell<Vec<Arc<Font>>> = RefCell::new(vec![Arc::new(Font::built_in())]);
}

/// A font that has all these `characters`.
pub fn find(characters: &[char]) -> Option<Arc<Font>> {
    FOUND.with_borrow_mut(|found| {
        if let Some(font) = found.iter().find(|font| font.has(characters)) {
            return Some(Arc::clone(font));
        }
        found.push(Arc::new(
            INSTALLED.with(|installed| search(installed, characters))?,
        ));
        found.last().cloned()
    })
}

fn search(installed: &Database, characters: &[char]) -> Option<Font> {
    // These two draw a box or nothing for every character.
    let is_real = |info: &&FaceInfo| {
        !["LastResort", "AdobeBlank"]
            .iter()
            .any(|name| info.post_script_name.contains(name))
    };
    let mut faces: Vec<&FaceInfo> = installed.faces().filter(is_real).collect();
    faces.sort_by_cached_key(|info| unlikeness(installed, info));
    faces.into_iter().find_map(|info| {
        let load = |data: &[u8], index| {
            let face = Typeface::parse(data, index)?;
            (face.may_embed() && face.can_print(characters)).then(|| Font {
                name: info.post_script_name.clone(),
                data: data.to_vec().into(),
                index,
            })
        };
        installed.with_face_data(info.id, load)?
    })
}

/// Sorts first the fonts that look most like the tickets' own bold sans serif.
fn unlikeness<'a>(installed: &Database, info: &'a FaceInfo) -> impl Ord + use<'a> {
    let weight = installed
        .with_face_data(info.id, |data, index| {
            Typeface::parse(data, index)?.variable_weight()
        })
        .flatten()
        .unwrap_or(info.weight.0.into());
    let name = &info.post_script_name;
    // Unifont has nearly every character, but does not join letters, so it is a last resort.
    let is_odd = info.style != Style::Normal
        || info.stretch != Stretch::Normal
        || info.monospaced
        || name.contains("Unifont");
    let is_sans = ["Sans", "UI", "Arial", "Gothic"]
        .iter()
        .any(|word| name.contains(word));
    (
        is_odd,
        (weight - BOLD).abs() as u16,
        !is_sans,
        !name.starts_with("Noto"),
        name,
    )
}

#[cfg(test)]
mod tests {
    use skrifa::MetadataProvider;
    use skrifa::string::StringId;

    #[test]
    fn the_licence_file_says_what_the_built_in_font_says_of_itself() {
        let font = skrifa::FontRef::new(notosans::BOLD_TTF).unwrap();
        let says = |id| {
            font.localized_strings(id)
                .english_or_first()
                .unwrap()
                .to_string()
        };
        let licence = include_str!("../../../../LICENSE-FONT");
        assert!(licence.contains(&says(StringId::COPYRIGHT_NOTICE)));
        assert_eq!(
            says(StringId::LICENSE_DESCRIPTION),
            "Licensed under the Apache License, Version 2.0"
        );
    }
}
