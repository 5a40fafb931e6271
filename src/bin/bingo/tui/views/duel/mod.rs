//! The two-player game: a form for each card, then the table, and at the end of a match its summary.

mod before_a_game;
mod controls;
mod dialogs;
mod form;
mod form_screen;
mod forms;
mod help;
mod odds;
mod opening;
mod pick_keys;
mod race_keys;
mod record_page;
mod result;
mod screen;
mod summary;
mod summary_layout;
mod table_centre;
mod table_foot;
mod table_screen;
mod widgets;

use std::io;
use std::path::PathBuf;
use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Text;

use self::controls::{Controls, PlayAction};
use self::dialogs::Reply;
use self::forms::{Forms, FormsAction};
use self::record_page::{RecordAction, RecordPage};
use crate::duel::dealer::Dealer;
use crate::duel::keeper::Keeper;
use crate::duel::moves::Move;
use crate::duel::rivalry::Rivalries;
use crate::duel::seat::Seat;
use crate::duel::setup::DuelSetup;
use crate::duel::table::Table;
use crate::duel::wording::parting;
use crate::tui::context::Context;
use crate::tui::dialog::{self, Dialog, DialogAction};
use crate::tui::keys::Keymap;
use crate::tui::request::{Request, Standing, ViewName};
use crate::tui::spots::Spots;
use crate::tui::view::View;
use crate::tui::widgets::fields::stepped;

/// It turns keys into moves for the referee, and draws the table that it is then shown.
pub struct DuelView {
    keeper: Keeper,
    /// What the people at this keyboard may see.
    table: Table,
    /// The forms show while there is no game at the table.
    forms: Forms,
    controls: Controls,
    /// If it is open, it shows in place of the forms or the table.
    record_page: Option<RecordPage>,
    dialog: Option<Dialog<Reply>>,
    /// Whether the user has looked at this game. If not, quitting prints nothing about it.
    has_been_shown: bool,
}

#[derive(Clone)]
pub enum Action {
    Forms(FormsAction),
    Play(PlayAction),
    Dialog(DialogAction),
    Rematch,
    FreshCards,
    ChangeCards,
    Options,
    /// Open the record that has this index.
    OpenRecord(usize),
    Record(RecordAction),
}

impl View for DuelView {
    type Action = Action;

    #[rustfmt::skip]
    fn keymap(&self, cx: &Context) -> Keymap<Action> {
        if let Some(dialog) = &self.dialog {
            return dialog.keymap().map(Action::Dialog);
        }
        if self.record_page.is_some() {
            return RecordPage::keymap(self.records()).map(Action::Record);
        }
        let Some(round) = self.table.round.as_ref() else {
            return self.form_keys().map(Action::Forms);
        };
        let controls = self.controls.keymap(&self.table, round, cx).map(Action::Play);
        if !round.is_over() || self.controls.is_held(cx) {
            return controls;
        }
        let again = match (self.table.options.first_to, self.table.match_winner()) {
            (None, _) => "rematch",
            (_, None) => "next game",
            (_, Some(_)) => "new match",
        };
        let next = Keymap::new()
            .key("r", Action::Rematch, again, "play again on the same cards")
            .key("f", Action::FreshCards, "fresh cards", "play on with fresh random cards")
            .key("n", Action::ChangeCards, "edit cards", "go back to the cards to change them; the score is kept")
            .key("o", Action::Options, "options", dialogs::OPTIONS_HELP);
        match self.records().position(&self.table.names) {
            Some(index) => controls.after(next).key("t", Action::OpenRecord(index), "record", "show the tally of all your games"),
            None => controls.after(next),
        }
    }

    fn update(&mut self, action: Action, cx: &Context) -> Option<Request> {
        let mut request = None;
        match action {
            Action::Forms(action) => self.fill_in(action, cx),
            Action::Play(action) => {
                if let Some((seat, made)) = self.controls.update(action, &self.table, cx) {
                    self.play(seat, made, cx);
                }
            }
            Action::Dialog(action) => request = self.answer(action, cx),
            Action::Rematch => self.hand_in_cards(cx),
            Action::FreshCards => self.deal_afresh(cx),
            Action::ChangeCards => self.open_forms(cx),
            Action::Options => self.dialog = Some(dialogs::options(&self.table)),
            Action::OpenRecord(index) => {
                self.record_page = Some(RecordPage {
                    index,
                    is_from_home: false,
                })
            }
            Action::Record(action) => request = self.turn_record(action),
        }
        self.keeper.save();
        request
    }

    fn render(&self, top: Rect, body: Rect, buf: &mut Buffer, cx: &Context) -> Spots {
        let mut spots = Spots::new();
        match self.record_page {
            Some(page) => self.render_record(page, top, body, buf, &cx.theme),
            None => spots = self.render_game(top, body, buf, cx),
        }
        self.dialog
            .as_ref()
            .map_or(spots, |dialog| dialog.render(body, buf, &cx.theme))
    }

    fn open(&mut self, request: Request, _: &Context) {
        match request {
            Request::NewDuel(options) => self.start_afresh(options),
            Request::StoredDuel => self.take_stored(),
            Request::DuelRecords => {
                self.record_page = Some(RecordPage {
                    index: 0,
                    is_from_home: true,
                })
            }
            _ => {}
        }
    }

    fn shown(&mut self, cx: &Context) {
        self.has_been_shown = true;
        let Some(round) = &self.table.round else {
            return;
        };
        self.controls.work_out_odds(round);
        // A race waits for a key, but the computer's turn goes on as soon as it can be seen.
        if round.is_paused()
            && round.race().is_none()
            && self.dialog.is_none()
            && self.record_page.is_none()
        {
            self.play(self.table.viewer, Move::GoOn, cx);
        }
    }

    fn news(&mut self) -> Option<Standing> {
        Some(self.catch_up())
    }

    fn sync(&mut self) {
        self.keeper.sync();
    }

    fn primer(&self, cx: &Context) -> Text<'static> {
        help::ways_to_win(self.table.prize.as_ref(), &cx.theme)
    }

    fn next_tick(&self, cx: &Context) -> Option<Instant> {
        let own = self.controls.next_tick(&self.table, cx);
        own.into_iter().chain(self.keeper.referee.next_tick()).min()
    }

    fn tick(&mut self, cx: &Context) -> bool {
        if self.keeper.referee.tick(cx.now) {
            self.keeper.save();
            self.look(cx);
        }
        self.controls.tick(cx);
        true
    }

    fn pause(&mut self, cx: &Context) {
        self.play(self.table.viewer, Move::Pause, cx);
    }

    fn save(&mut self) {
        self.keeper.save();
        self.keeper.sync();
    }

    fn unsaved(&self) -> Option<&'static str> {
        // If the table is remembered, only a card that is not yet confirmed can be lost.
        let is_remembered = self.keeper.is_remembering();
        let is_kept = |card| is_remembered && self.keeper.last_cards.contains(card);
        match &self.table.round {
            _ if !is_remembered && self.table.has_more_to_play() => {
                Some("The two-player game under way")
            }
            _ if self.records().unsaved() > 0 => Some("The results that could not be saved"),
            Some(round) if !round.balls().is_empty() => None,
            _ => self
                .forms
                .has_typing(is_kept)
                .then_some("The numbers typed for the two-player game"),
        }
    }

    fn close(&mut self) -> String {
        if !self.has_been_shown {
            return String::new();
        }
        let note = match self.keeper.warning() {
            Some(warning) if !self.table.is_blank() => format!("{warning}\n"),
            None if self.keeper.is_remembering() && self.table.has_more_to_play() => {
                "The two-player game is remembered. To carry on, run bingo and press Enter.\n"
                    .to_owned()
            }
            _ => String::new(),
        };
        note + &parting(&self.table).unwrap_or_default()
    }
}

impl DuelView {
    /// With no `setup` from the command line, it takes up the game that is remembered.
    pub fn new(setup: Option<DuelSetup>, state_folder: Option<PathBuf>) -> io::Result<Self> {
        let (dealer, proposed) = match setup {
            Some(DuelSetup { table, dealer }) => (dealer, Some(table)),
            None => (Dealer::new(None, None)?, None),
        };
        let table = Table::default();
        let mut view = Self {
            keeper: Keeper::new(dealer, state_folder),
            forms: Forms::new(&table),
            table,
            controls: Controls::default(),
            record_page: None,
            dialog: None,
            has_been_shown: false,
        };
        if let Some(table) = proposed {
            view.begin(table);
        }
        Ok(view)
    }

    #[cfg(test)]
    pub const fn table(&self) -> &Table {
        &self.table
    }

    const fn records(&self) -> &Rivalries {
        &self.keeper.referee.records
    }

    /// Every move goes this way. One that is refused changes nothing, which the screen then shows.
    fn play(&mut self, seat: Seat, made: Move, cx: &Context) {
        if self.keeper.referee.play(seat, made, cx.now).is_ok() {
            self.look(cx);
        }
    }

    /// Looks at the table again, since it has changed.
    fn look(&mut self, cx: &Context) {
        let table = self.keeper.referee.table_for(self.table.viewer);
        let before = std::mem::replace(&mut self.table, table);
        self.forms.follow(self.table.rules);
        self.controls.follow(&before, &self.table, cx.now);
    }

    fn answer(&mut self, action: DialogAction, cx: &Context) -> Option<Request> {
        match dialog::answer(&mut self.dialog, action)? {
            Reply::StartAfresh(table) => self.take_up(*table),
            Reply::ClearRecord(index) => {
                self.keeper.referee.records.remove(index);
                return self.turn_record(RecordAction::Close);
            }
            Reply::Name(seat, name) => self.play(seat, Move::Rename(name), cx),
            Reply::Options(options, prize) => self.set_options(options, prize, cx),
        }
        None
    }

    fn turn_record(&mut self, action: RecordAction) -> Option<Request> {
        let (page, all) = (
            self.record_page.as_mut()?,
            self.keeper.referee.records.all(),
        );
        match action {
            RecordAction::Turn(step) => page.index = stepped(page.index, step, all.len()),
            RecordAction::Clear => {
                self.dialog = Some(dialogs::clear_record(all.get(page.index)?, page.index))
            }
            RecordAction::Close => {
                return self
                    .record_page
                    .take()?
                    .is_from_home
                    .then_some(Request::Show(ViewName::Home));
            }
        }
        None
    }
}
