//! Which page is up. Its keys and its drawing both go by that one value.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

use super::after::record::{self, RecordPage};
use super::after::summary::Summary;
use super::cards::screen::FormScreen;
use super::link::waiting::Wait;
use super::link::{games, invitation};
use super::table::TableScreen;
use super::{Action, DuelView};
use crate::duel::options::Opponent;
use crate::duel::round::Round;
use crate::duel::seat::Seat;
use crate::duel::table::{Presence, Stage};
use crate::duel::told::other_player;
use crate::duel::ways::Way;
use crate::sitting::joining::Joining;
use crate::text::{capitalised, clipped};
use crate::tui::context::Context;
use crate::tui::keys::Keymap;
use crate::tui::spots::Spots;
use crate::tui::widgets::bars::Heading;

enum Page<'a> {
    Record(RecordPage),
    Games(&'a Joining),
    Invitation,
    /// The card of the player in this seat.
    Form(Seat),
    Table(&'a Round),
    /// The table once its game is over.
    Result(&'a Round),
    /// The end of a match.
    Summary,
}

impl DuelView {
    fn page(&self) -> Page<'_> {
        match (
            self.record_page,
            self.sitting.list_of_games(),
            &self.table.round,
        ) {
            (Some(page), ..) => Page::Record(page),
            (_, Some(joining), _) => Page::Games(joining),
            _ if self.table.presence == Presence::Awaited => Page::Invitation,
            (.., None) => Page::Form(self.seat_at_form()),
            _ if self.controls.shows_summary() => Page::Summary,
            (.., Some(round)) if round.is_over() => Page::Result(round),
            (.., Some(round)) => Page::Table(round),
        }
    }

    fn wait(&self) -> Wait<'_> {
        Wait {
            table: &self.table,
            remote: self.sitting.remote(),
        }
    }

    pub(super) fn page_keys(&self, cx: &Context) -> Keymap<Action> {
        match self.page() {
            Page::Record(_) => RecordPage::keymap(self.sitting.records()).map(Action::Record),
            Page::Games(joining) => games::keymap(joining, self.selected_game).map(Action::Join),
            Page::Invitation => invitation::keymap(&self.table, &self.sitting),
            _ if self.wait().holds_up_play() => self.wait().keymap(self.controls.is_held(cx)),
            Page::Form(_) => self.form_keys().map(Action::Forms),
            Page::Table(round) => self
                .controls
                .keymap(&self.table, round, cx)
                .map(Action::Play),
            Page::Result(_) | Page::Summary => self.result_keys(cx),
        }
    }

    pub(super) fn render_page(
        &self,
        top: Rect,
        body: Rect,
        buf: &mut Buffer,
        cx: &Context,
    ) -> Spots {
        let (table, controls, theme) = (&self.table, &self.controls, &cx.theme);
        let records = self.sitting.records();
        let rivalry = records.between(&table.record_names());
        let spots = match self.page() {
            Page::Record(RecordPage { index, .. }) => {
                let status = format!("pair {} of {}", index + 1, records.all().len());
                Heading::new("Record", status, theme).render(top, buf);
                if let Some(rivalry) = records.all().get(index) {
                    record::render(rivalry, body, buf, theme);
                }
                return Spots::new();
            }
            Page::Games(joining) => {
                Heading::new("Join a game", "", theme).render(top, buf);
                return games::render(joining, self.selected_game, body, buf, theme);
            }
            Page::Invitation => {
                Heading::new("Invitation", "", theme).render(top, buf);
                invitation::render(table, self.sitting.remote(), body, buf, theme);
                return Spots::new();
            }
            Page::Form(seat) => FormScreen {
                form: &self.forms.shown[seat],
                seat,
                name: self.name_at_form(),
                options: table.options,
                last_card_of: self.last_card().map(|last| &last.name),
                warning: self.sitting.warning(),
                is_ready: table.stages[seat] == Stage::Ready,
                other_player: other_player(table),
                theme,
            }
            .render(body, buf),
            Page::Table(round) | Page::Result(round) => TableScreen {
                table,
                round,
                rivalry,
                controls,
                cx,
            }
            .render(body, buf),
            Page::Summary => {
                Summary {
                    table,
                    rivalry,
                    controls,
                    cx,
                }
                .render(body, buf);
                Spots::new()
            }
        };
        let status = self.wait().absence().unwrap_or_else(|| self.status());
        Heading::new(self.title(), status, theme).render(top, buf);
        if self.wait().holds_up_play() && self.knock.is_none() {
            self.wait().render(body, buf, theme);
            return Spots::new();
        }
        spots
    }

    fn title(&self) -> String {
        let game = match (self.table.prize.as_ref(), self.table.options.way) {
            (Some(prize), Way::Classic) => clipped(&capitalised(prize.title()), 16),
            (Some(prize), way) => clipped(&format!("{}, {}", way.title(), prize.title()), 16),

            (None, way) => way.title().to_owned(),
        };
        if self.sitting.failure().is_some() {
            format!("{game} · NOT SAVED")
        } else {
            game
        }
    }

    fn status(&self) -> String {
        let options = self.table.options;
        let progress = match self.table.round.as_ref() {
            Some(round) if round.way().nature().counts_lines => round.progress(),
            Some(round) => format!("{} of {}", round.progress(), round.rules().balls().len()),
            None if options.opponent != Opponent::Here => "your card".to_owned(),
            None => format!("card {} of 2", self.seat_at_form().number()),
        };
        let (label, name_width) = match options.first_to {
            Some(first_to) => (format!("first to {first_to}"), 10),
            None if self.table.score.wins == [0; 2] => return progress,
            None => ("wins".to_owned(), 12),
        };
        let sides = self.table.sides();
        let [one, two] = sides.map(|seat| clipped(self.table.names[seat].as_str(), name_width));
        let [first, second] = sides.map(|seat| self.table.score.wins[seat]);
        format!("{label}: {one} [{first}-{second}] {two} · {progress}")
    }
}
