//! Play on a phone, or in any browser.
//!
//! The page holds no rule. Rust draws its HTML from what that guest may see, one socket carries
//! that there, and carries back what was tapped.

pub mod duel;
mod hall;
pub mod party;
pub mod tv;

use maud::{DOCTYPE, Markup, html};

use crate::net::site::Content;
use crate::net::socket::Role;
use crate::secret::Secret;
use crate::text::LONGEST_NAME;

pub static CONTENT: Content = Content {
    shell,
    style: concat!(
        include_str!("../../../../assets/page.css"),
        include_str!("../../../../assets/duel.css"),
        include_str!("../../../../assets/hall.css"),
        include_str!("../../../../assets/tv.css")
    ),
    script: include_str!("../../../../assets/page.js"),
    message: |words| message(words).0,
};

/// The links are relative, so that the page works under any address that a tunnel gives it.
fn shell(secret: &Secret, role: Role) -> String {
    let is_tv = role == Role::Viewer;
    let folder = if is_tv {
        ".".to_owned()
    } else {
        secret.to_string()
    };
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="color-scheme" content="light dark";
                title { "Bingo" }
                link rel="icon" href="data:,";
                link rel="stylesheet" href={ (folder) "/page.css" };
                script type="module" src={ (folder) "/page.js" } {}
            }
            body.tv[is_tv] {
                @if is_tv { button #voice hidden { "Turn voice on" } }
                p #offline role="status" hidden {}
                main tabindex="-1" { (message("Connecting…")) }
                noscript { "This game needs JavaScript." }
            }
        }
    };
    page.0
}

/// The game's name in its five colours.
pub fn logo() -> Markup {
    html! {
        span.logo role="img" aria-label="Bingo" {
            @for letter in bingo::Rules::LETTERS { span aria-hidden="true" { (letter) } }
        }
    }
}

/// Fills the screen for a moment with BINGO and these `words`. Another `id` does so again.
pub fn celebration(id: &str, words: &str) -> Markup {
    html! { div.celebration id=(id) aria-hidden="true" { (logo()) p { (words) } } }
}

/// A field for a guest's `name`, under some words `about` it. The `button` sends the `tap`, with the name as its text.
pub fn name_form(
    about: &str,
    name: &str,
    refusal: Option<&str>,
    tap: &str,
    button: &str,
) -> Markup {
    html! {
        form.door data-tap=(tap) {
            (logo())
            p { (about) }
            label for="name" { "Your name" }
            input #name type="text" value=(name) maxlength=(LONGEST_NAME) autocomplete="given-name" enterkeyhint="go" required;
            p.refusal role="alert" { (refusal.unwrap_or_default()) }
            button.main type="submit" { (button) }
        }
    }
}

/// A page that only says something.
pub fn message(words: &str) -> Markup {
    html! { div.door { (logo()) p role="status" { (words) } } }
}
