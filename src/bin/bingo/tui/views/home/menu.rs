//! The lines of the home screen, and where each leads.

use crate::bad_input::BadInput;
use crate::duel::options::{Level, Opponent, Options, PlayMode};
use crate::tui::dialog::{Dialog, Fields, list_fields};
use crate::tui::request::{Request, Standing, ViewName};
use crate::tui::widgets::fields::Choice;

pub struct MenuItem {
    /// The key that opens it.
    pub key: char,
    pub title: &'static str,
    pub about: String,
    pub target: Target,
}

#[derive(Clone, Copy)]
pub enum Target {
    /// Go there, once any question about what would be lost has its yes.
    Go(Request),
    /// Ask how to play the computer.
    Computer,
}

/// The headings, and the lines under each. Only lines that are always there have digits.
#[rustfmt::skip]
pub fn sections(standing: &Standing) -> [(&'static str, Vec<MenuItem>); 2] {
    let item = |key, title, about: &str, target| MenuItem { key, title, about: about.to_owned(), target };
    let show = |view| Target::Go(Request::Show(view));
    let play = |mode| Target::Go(Request::NewDuel(Options { mode, ..Options::default() }));
    let classic = "Luck: any key draws, and the first line wins";
    let Standing { own, other, record, .. } = standing;

    let mut duel = Vec::new();
    duel.extend(own.as_ref().map(|own| item('1', "Carry on", own, show(ViewName::Duel))));
    duel.extend(other.as_ref().map(|other| item('s', "Stored game", other, Target::Go(Request::StoredDuel))));
    duel.extend([
        match own {
            Some(_) => item('n', "Classic", classic, play(PlayMode::Classic)),
            None => item('1', "Classic", classic, show(ViewName::Duel)),
        },
        item('p', "Pick", "Judgement: take turns to pick one of two balls", play(PlayMode::Pick)),
        item('r', "Race", "Speed: mark your own card as the balls quicken", play(PlayMode::Race)),
        item('c', "Computer", "Play any of the three alone, at three levels", Target::Computer),
        item('i', "Invite", "Play a friend who is at another computer", Target::Go(Request::NewDuel(Options { opponent: Opponent::Guest, ..Options::default() }))),
        item('o', "Join", "Find the game that a friend has opened", Target::Go(Request::Join)),
    ]);
    duel.extend(record.as_ref().map(|record| item('t', "Record", record, Target::Go(Request::DuelRecords))));
    let others = vec![
        item('2', "Seeded card", "The 3x9 card that a seed stands for", show(ViewName::Card)),
        item('3', "Strips", "Browse and print Bingo90 strips, or play one alone", show(ViewName::Strips)),
        item('4', "Hall", "Call a 90-ball or 75-ball game, and judge the claims", show(ViewName::Hall)),
    ];
    [("Two players", duel), ("Tickets", others)]
}

/// The question to ask before following the `request`, if that would lose anything.
pub fn question(request: Request, standing: &Standing) -> Option<String> {
    match (request, &standing.other) {
        (Request::StoredDuel | Request::Join, _) if standing.has_company => {
            Some("Leave the game at the other computer?".to_owned())
        }
        (Request::StoredDuel, Some(other)) => Some(format!(
            "The game in this window is not saved. Give it up, and carry on with {other}?"
        )),
        (Request::NewDuel(_), _) if !standing.at_stake.is_empty() => Some(format!(
            "A new game takes the place of {}. Start afresh?",
            standing.at_stake
        )),
        _ => None,
    }
}

/// Asks how to play the computer, and ends in the request for that game.
pub fn computer_dialog() -> Dialog<Request> {
    let fields = ComputerFields {
        mode: Choice::new(
            "Way",
            &PlayMode::ALL.map(|mode| (mode, mode.title())),
            PlayMode::Pick,
        ),
        level: Choice::new(
            "Level",
            &Level::ALL.map(|level| (level, level.title())),
            Level::Normal,
        ),
    };
    let about = "The level is how well it picks, and how fast it races. Classic is all luck.";
    Dialog::prompt("Play the computer", about, fields)
}

struct ComputerFields {
    mode: Choice<PlayMode>,
    level: Choice<Level>,
}

impl Fields<Request> for ComputerFields {
    list_fields!(mode, level);

    fn read(&mut self) -> Result<Request, BadInput> {
        Ok(Request::NewDuel(Options {
            mode: self.mode.chosen(),
            opponent: Opponent::Computer(self.level.chosen()),
            ..Options::default()
        }))
    }
}
