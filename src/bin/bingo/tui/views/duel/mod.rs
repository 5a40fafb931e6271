//! The two-player game: a form for each card, then the table, and at the end of a match its summary.

mod before_a_game;
mod controls;
mod dialogs;
mod form;
mod form_screen;
mod forms;
mod help;
mod odds;
mod pick_keys;
mod race_keys;
mod record_page;
mod remembering;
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

use bingo::Rules;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Text;

use self::controls::{Controls, PlayAction};
use self::dialogs::Reply;
use self::forms::{Forms, FormsAction};
use self::record_page::{RecordAction, RecordPage};
use crate::duel::dealer::Dealer;
use crate::duel::last_cards::LastCards;
use crate::duel::memory_file::MemoryFile;
use crate::duel::rivalry::Rivalries;
use crate::duel::round::Round;
use crate::duel::setup::DuelSetup;
use crate::duel::table::Table;
use crate::duel::wording::{card_flags, cards, match_line, result_line};
use crate::tui::context::Context;
use crate::tui::dialog::{self, Dialog, DialogAction};
use crate::tui::keys::Keymap;
use crate::tui::request::{Request, Standing, ViewName};
use crate::tui::spots::Spots;
use crate::tui::view::View;
use crate::tui::widgets::fields::stepped;

pub struct DuelView {
    table: Table,
    last_cards: LastCards,
    rivalries: Rivalries,
    dealer: Dealer,
    /// The forms show while there is no game at the table.
    forms: Forms,
    controls: Controls,
    /// If it is open, it shows in place of the forms or the table.
    record_page: Option<RecordPage>,
    dialog: Option<Dialog<Reply>>,
    /// Where the game is remembered. A game with `--seed` or `--draws` is not, nor one with no state folder.
    file: Option<MemoryFile>,
    /// The command line's game, while the players are asked whether it is to replace the one remembered.
    proposed: Option<(Table, Rules)>,
    /// Whether the user has looked at this game. If not, quitting prints nothing about it.
    has_been_shown: bool,
}

#[derive(Clone)]
pub enum Action {
    Forms(FormsAction),
    Table(PlayAction),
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
            return RecordPage::keymap(&self.rivalries).map(Action::Record);
        }
        let Some(round) = self.table.round() else {
            return self
                .forms
                .keymap(&self.dealer, self.last_card().map(|last| last.card))
                .map(Action::Forms);
        };
        let controls = self
            .controls
            .keymap(&self.table, round, cx)
            .map(Action::Table);
        if !round.is_over() || self.controls.is_held(cx) {
            return controls;
        }
        let again = match (self.table.options().first_to, self.table.match_winner()) {
            (None, _) => "rematch",
            (_, None) => "next game",
            (_, Some(_)) => "new match",
        };
        let next = Keymap::new()
            .key("r", Action::Rematch, again, "play again on the same cards")
            .key("f", Action::FreshCards, "fresh cards", "play on with fresh random cards")
            .key("n", Action::ChangeCards, "edit cards", "go back to the cards to change them; the score is kept")
            .key("o", Action::Options, "options", dialogs::OPTIONS_HELP);
        match self.rivalries.position(&self.table.names) {
            Some(index) => controls.after(next).key("t", Action::OpenRecord(index), "record", "show the tally of all your games"),
            None => controls.after(next),
        }
    }

    fn update(&mut self, action: Action, cx: &Context) -> Option<Request> {
        match action {
            Action::Forms(action) => self.fill_in(action),
            Action::Table(action) => self.play(action, cx),
            Action::Dialog(action) => {
                let request = self.answer(action);
                self.remember();
                return request;
            }
            Action::Rematch => self.start_if_ready(),
            Action::FreshCards => {
                self.table.leave_table();
                self.forms.deal_afresh(&mut self.dealer);
                self.start_if_ready();
            }
            Action::ChangeCards => self.open_forms(),
            Action::Options => self.dialog = Some(dialogs::options(&self.table)),
            Action::OpenRecord(index) => {
                self.record_page = Some(RecordPage {
                    index,
                    is_from_home: false,
                })
            }
            Action::Record(action) => return self.turn_record(action),
        }
        self.remember();
        None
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
        if let Some(round) = self
            .table
            .round()
            .filter(|_| self.dialog.is_none() && self.record_page.is_none())
        {
            self.controls.picker.note_shown(&self.table, cx.now);
            self.controls.work_ahead(round);
        }
    }

    fn news(&mut self) -> Option<Standing> {
        Some(self.catch_up())
    }

    fn sync(&mut self) {
        self.file.iter_mut().for_each(MemoryFile::sync);
    }

    fn primer(&self, cx: &Context) -> Text<'static> {
        help::ways_to_win(self.table.prize(), &cx.theme)
    }

    fn next_tick(&self, cx: &Context) -> Option<Instant> {
        self.controls.next_tick(&self.table, cx)
    }

    fn tick(&mut self, cx: &Context) -> bool {
        let moves = [self.table.next_tick(), self.controls.picker.due];
        let is_due = moves.into_iter().flatten().any(|time| time <= cx.now);
        self.play(PlayAction::Tick, cx);
        if is_due {
            self.remember();
        }
        true
    }

    fn pause(&mut self, cx: &Context) {
        self.table.pause(cx.now);
        self.controls.picker.due = None;
    }

    fn save(&mut self) {
        self.remember();
        self.sync();
    }

    fn unsaved(&self) -> Option<&'static str> {
        // If the matchup is remembered, only a card that is not yet confirmed can be lost.
        let is_remembered = self.file.is_some() && self.warning().is_none();
        let is_kept = |card| is_remembered && self.last_cards.contains(card);
        match self.table.round() {
            _ if !is_remembered && self.table.has_more_to_play() => {
                Some("The two-player game under way")
            }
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
        let note = match self.warning() {
            Some(warning) if !self.table.is_blank() => format!("{warning}\n"),
            None if self.file.is_some() && self.table.has_more_to_play() => {
                "The two-player game is remembered. To carry on, run bingo and press Enter.\n"
                    .to_owned()
            }
            _ => String::new(),
        };
        note + &self.result_text().unwrap_or_default()
    }
}

impl DuelView {
    /// With no `setup` from the command line, it takes up the game that is remembered.
    pub fn new(setup: Option<DuelSetup>, state_folder: Option<PathBuf>) -> io::Result<Self> {
        let (dealer, proposed) = match setup {
            Some(DuelSetup {
                table,
                rules,
                dealer,
            }) => (dealer, Some((table, rules))),
            None => (Dealer::new(None, None)?, None),
        };
        let folder = state_folder.filter(|_| !dealer.is_repeatable());
        let mut view = Self {
            forms: Forms::new(Rules::default(), [None; 2]),
            table: Table::default(),
            last_cards: LastCards::default(),
            dealer,
            controls: Controls::default(),
            rivalries: Rivalries::default(),
            record_page: None,
            dialog: None,
            file: folder.map(|folder| MemoryFile::new(folder.join("duel.json"))),
            proposed: None,
            has_been_shown: false,
        };
        view.note_unchanged();
        if let Some((table, rules)) = proposed {
            view.begin(table, rules);
        }
        Ok(view)
    }

    #[cfg(test)]
    pub const fn table(&self) -> &Table {
        &self.table
    }

    /// The cards and the result of a game that is over.
    fn result_text(&self) -> Option<String> {
        let Table { names, .. } = &self.table;
        let round = self.table.round().filter(|round| round.is_over())?;
        let mut text = format!(
            "The cards as typed, for bingo duel:\n{}\n{}\n{}\n",
            card_flags(round),
            cards(round, names),
            result_line(round, names)
        );
        if let (Some(first_to), Some(_)) =
            (self.table.options().first_to, self.table.match_winner())
        {
            text += &format!("{}\n", match_line(self.table.score(), first_to, names));
        }
        Some(text)
    }

    fn answer(&mut self, action: DialogAction) -> Option<Request> {
        match dialog::answer(&mut self.dialog, action)? {
            Reply::StartAfresh => {
                let (table, rules) = self.proposed.take()?;
                self.take_up(table, rules);
            }
            Reply::ClearRecord(index) => {
                self.rivalries.remove(index);
                return self.turn_record(RecordAction::Close);
            }
            Reply::Name(player, name) => self.table.names[player] = name,
            Reply::Options(options, prize) => self.set_options(options, prize),
        }
        None
    }

    /// Every move at the table goes through here, so that the record counts each win once.
    fn play(&mut self, action: PlayAction, cx: &Context) {
        let was_won = self.table.round().is_some_and(Round::is_won);
        self.controls.update(action, &mut self.table, cx);
        if !was_won {
            self.rivalries.count(&self.table);
        }
    }

    fn turn_record(&mut self, action: RecordAction) -> Option<Request> {
        let (page, all) = (self.record_page.as_mut()?, self.rivalries.all());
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
