//! The lines of the home screen, and where each leads.

use crate::duel::options::{Level, Opponent, Options};
use crate::duel::ways::Way;
use crate::text::joined;
use crate::tui::request::{Request, Standing, ViewName};

/// The room for what an item says.
pub const ABOUT_WIDTH: usize = 52;

pub struct MenuItem {
    /// Only the lines that are always there have a key, so no key ever moves.
    pub key: Option<char>,
    pub title: &'static str,
    pub about: String,
    /// There is none if there is nothing to open yet.
    pub request: Option<Request>,
}

pub enum Row {
    Blank,
    Heading(&'static str),
    /// The choice of whom to play.
    Opponents,
    Item(MenuItem),
    /// The rest of what the item above says.
    Rest(String),
}

/// Whom a new game is against. The computer's level is kept apart, so that it outlasts the choice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Against {
    #[default]
    Friend,
    Computer,
    Guest,
}

impl Against {
    pub const ALL: [Self; 3] = [Self::Friend, Self::Computer, Self::Guest];

    pub fn title(self, level: Level, guest: Option<&str>) -> String {
        match self {
            Self::Friend => "A friend here".to_owned(),
            Self::Computer => format!("Computer: {:6}", level.title().to_lowercase()),
            Self::Guest => guest.map_or("Invite a phone or computer".to_owned(), |name| {
                format!("With {name}")
            }),
        }
    }

    pub const fn opponent(self, level: Level) -> Opponent {
        match self {
            Self::Friend => Opponent::Here,
            Self::Computer => Opponent::Computer(level),
            Self::Guest => Opponent::Guest,
        }
    }
}

#[rustfmt::skip]
pub fn rows(standing: &Standing, opponent: Opponent) -> Vec<Row> {
    let item = |key, title, about: &str, request| Row::Item(MenuItem { key, title, about: about.to_owned(), request });
    let show = |key, title, about, view| item(Some(key), title, about, Some(Request::Show(view)));
    let play = |(key, way): (char, Way)| {
        item(Some(key), way.title(), way.nature().about, Some(Request::NewDuel(Options { way, opponent, ..Options::default() })))
    };
    let Standing { own, other, record, .. } = standing;

    let mut rows = unfinished("Carry on", own.as_deref(), Request::Show(ViewName::Duel));
    rows.extend(unfinished("Stored game", other.as_deref(), Request::StoredDuel));
    rows.extend([
        Row::Heading("Two players"),
        Row::Opponents,
    ]);
    rows.extend(('1'..).zip(Way::ALL).map(play));
    rows.extend([
        item(Some('5'), "Join", "Join a friend's game from this computer", Some(Request::Join)),
        item(Some('6'), "Record", record.as_deref().unwrap_or("No games yet"), record.as_ref().map(|_| Request::DuelRecords)),
        Row::Blank,
        Row::Heading("Tickets"),
        show('7', "Seeded card", "The 3x9 card that a seed stands for", ViewName::Card),
        show('8', "Strips", "Browse and print Bingo90 strips", ViewName::Strips),
        show('9', "Solo", "Play a strip alone, against a room of others", ViewName::Solo),
        show('0', "Hall", "Call a game for a room, and judge the claims", ViewName::Hall),
        item(Some('p'), "Party", "The same, with everyone playing on their phone", Some(Request::Party)),
    ]);
    rows
}

/// The rows for a game to go back to, if there is one. Long names take a second row.
fn unfinished(title: &'static str, standing: Option<&str>, request: Request) -> Vec<Row> {
    let lines = standing
        .into_iter()
        .flat_map(|standing| textwrap::wrap(standing, ABOUT_WIDTH));
    let row = |(index, about)| match index {
        0 => Row::Item(MenuItem {
            key: None,
            title,
            about,
            request: Some(request),
        }),
        _ => Row::Rest(about),
    };
    lines.map(String::from).enumerate().map(row).collect()
}

pub fn ends_the_link(request: Request, standing: &Standing) -> bool {
    let keeps_the_guest = matches!(request, Request::NewDuel(options) if options.has_guest() && standing.guest.is_some());
    standing.has_company && !keeps_the_guest
}

/// The question to ask before following the `request`, if that would lose anything.
pub fn question(request: Request, standing: &Standing) -> Option<String> {
    let leaves =
        ends_the_link(request, standing).then(|| "This ends the link with your friend.".to_owned());
    let (loses, question) = match (request, &standing.other) {
        (Request::StoredDuel, Some(other)) if !standing.has_company => (
            Some("The game in this window is not saved.".to_owned()),
            format!("Give it up, and carry on with {other}?"),
        ),
        (Request::StoredDuel | Request::Join, _) => (None, "Go on?".to_owned()),
        (Request::NewDuel(options), _)
            if standing
                .score_goes_on
                .is_some_and(|last| last.is_like(options.opponent)) =>
        {
            (
                standing.game_at_stake.as_ref().map(|game| {
                    format!("A new game takes the place of {game}. The score is kept.")
                }),
                "Go on?".to_owned(),
            )
        }
        (Request::NewDuel(_), _) => (
            (!standing.at_stake.is_empty())
                .then(|| format!("A new game takes the place of {}.", standing.at_stake)),
            "Start afresh?".to_owned(),
        ),
        _ => return None,
    };
    let warnings = joined(leaves.into_iter().chain(loses), " ");
    (!warnings.is_empty()).then(|| format!("{warnings} {question}"))
}
