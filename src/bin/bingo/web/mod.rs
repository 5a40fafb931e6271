//! Play on a phone, or in any browser.
//!
//! The page holds no rule. Rust draws its HTML from what that guest may see, one [socket] carries
//! that there, and carries back what was tapped. The [server] and the [site] know no game.

pub mod duel;
pub mod party;

use maud::{Markup, html};

use crate::text::LONGEST_NAME;

/// The game's name in its five colours.
pub fn logo() -> Markup {
    html! {
        span.logo role="img" aria-label="Bingo" {
            @for letter in bingo::Rules::LETTERS { span aria-hidden="true" { (letter) } }
        }
    }
}

/// The first thing that a guest sees: what they are `invited` to, and a field for their name.
/// Joining sends the `tap`, with the name as its text.
pub fn name_form(invited: &str, refusal: Option<&str>, tap: &str) -> Markup {
    html! {
        form.door data-tap=(tap) {
            (logo())
            p { (invited) }
            label for="name" { "Your name" }
            input #name type="text" maxlength=(LONGEST_NAME) autocomplete="given-name" enterkeyhint="go" required;
            p.refusal role="alert" { (refusal.unwrap_or_default()) }
            button.main type="submit" { "Join" }
        }
    }
}

/// A page that only says something.
pub fn message(words: &str) -> Markup {
    html! { div.door { (logo()) p role="status" { (words) } } }
}
