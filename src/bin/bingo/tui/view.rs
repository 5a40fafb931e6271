//! The views by name, and what they ask of the app.

use std::path::PathBuf;

use bingo::Batch;

use crate::hall::HallSetup;
use crate::hall::events::GameEvent;
use crate::hall::night::NightEvent;
use crate::print::{Paper, PerPage, Title};
use crate::store::atomic::Existing;
use crate::tickets::HallRules;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ViewName {
    Home,
    Duel,
    Card,
    Strips,
    Hall,
    /// It has the screen to itself, and no other view leads to it.
    Room,
}

/// Whatever reaches beyond a view: another view, the disk, or the end of the program.
#[derive(Clone, Debug)]
pub enum Request {
    Show(ViewName),
    Help,
    /// Show the help from this line on.
    ScrollHelp(u16),
    /// Close the help, or the question whether to quit.
    CloseOverlay,
    /// Quit, but ask first if something would be lost.
    Quit,
    QuitNow,

    /// Leave the two-player game under way for the forms.
    NewDuel,
    /// Take up the two-player evening that is remembered.
    CarryOn,
    /// Save the two-player evening, if it has changed.
    Remember,

    /// Make a PDF. The strip browser is told how that goes.
    Print(PrintOrder),
    StopPrinting,

    /// Go to the hall, and offer a game on these strips.
    OfferGame(Batch, HallRules),
    /// Save and announce what has happened in the hall's game.
    Play(Vec<GameEvent>),
    /// Speak this ball's call.
    Say(u8),
    /// Move the hall's night on.
    Turn(NightEvent),
    /// Put the hall's game or night aside, and start this one.
    Start(HallSetup),
}

#[derive(Clone, Debug)]
pub struct PrintOrder {
    pub strips: Batch,
    pub rules: HallRules,
    pub paper: Paper,
    pub per_page: PerPage,
    pub title: Title,
    pub path: PathBuf,
    pub existing: Existing,
}

/// How a [`Request::Print`] is going.
pub enum PrintProgress {
    /// A file has that name, and the order was to keep it.
    FileExists,
    Working {
        done: usize,
        pages: usize,
    },
    /// With what to tell the host, a paragraph each.
    Done(Vec<String>),
    Failed(String),
}
