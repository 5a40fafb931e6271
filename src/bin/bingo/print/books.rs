//! A night's books, collated: each has a page for every game.

use bingo::{Batch, Seed};

use super::banner::Banner;
use super::drawing::{Sheet, Step};
use super::livery::Livery;
use super::page::{PageLayout, Paper, PerPage};
use super::pdf::Document;
use super::printing::{Printing, check_count};
use super::strips::last_id;
use super::title::Title;
use crate::bad_input::BadInput;
use crate::formats::runs::Runs;
use crate::prizes::list::PrizeList;
use crate::text::counted;
use crate::tickets::HallRules;

pub struct Books<'a> {
    /// Each game's series and prizes. There is at least one.
    pub games: Vec<(Seed, &'a PrizeList)>,
    pub books: Runs,
    pub paper: Paper,
    pub per_page: PerPage,
    pub title: &'a Title,
    pub in_colour: bool,
}

/// How one game looks in every book.
struct GamePages {
    series: Seed,
    rules: HallRules,
    layout: PageLayout,
    banner: Banner,
    /// The index of the stamp for the game's empty ticket. The next stamp is its banner.
    frame: usize,
}

impl Books<'_> {
    pub fn start(self) -> Result<Printing, BadInput> {
        check_count(u64::from(self.books.count()) * self.games.len() as u64)?;
        let abreast = if self.per_page == PerPage::Twelve {
            2
        } else {
            1
        };
        let (mut games, mut stamps) = (Vec::new(), Vec::new());
        for index in 0..self.games.len() {
            let game = self.lay_out(index, abreast, &mut stamps);
            games.push(game.map_err(|error| error.within(format!("game {}", index + 1)))?);
        }

        // The left halves hold the first half of the books, so each cut stack is in order.
        let books: Vec<u32> = self.books.iter().collect();
        let stack = books.len().div_ceil(abreast);
        let count = stack * games.iter().map(GamePages::pages).sum::<usize>();
        let contents = format!(
            "{} of {}",
            self.books.named("book"),
            counted(games.len(), "game")
        );
        let document = Document::new(
            &format!("Bingo, {contents}"),
            games[0].layout.size,
            count,
            &stamps,
        )?;
        let pages = (0..stack).flat_map(move |first| {
            let books: Vec<u32> = books[first..].iter().copied().step_by(stack).collect();
            let pages = games.iter().flat_map(|game| game.of_books(&books));
            pages.collect::<Vec<_>>()
        });
        let advice = (abreast == 2)
            .then(|| "Cut down the middle, and put the left stack on the right one.".to_owned());
        Ok(Printing {
            document,
            pages: Box::new(pages),
            contents,
            advice: Vec::from_iter(advice),
        })
    }

    fn lay_out(
        &self,
        index: usize,
        abreast: usize,
        stamps: &mut Vec<Sheet>,
    ) -> Result<GamePages, BadInput> {
        let (series, prizes) = self.games[index];
        let (rules, livery) = (prizes.rules(), Livery::of_game(index, self.in_colour));
        let layout = |headroom| PageLayout::new(rules, self.paper, self.per_page, headroom);
        let banner = Banner::new(layout(0.0)?.width() / abreast as f32, prizes);
        let (layout, frame) = (layout(banner.height())?, stamps.len());
        let widest_id = last_id(Batch::new(series, self.books.last(), 1)?, rules);
        stamps.push(layout.ticket.frame(self.title, widest_id, livery.tint()));
        stamps.push(banner.shared(index + 1, prizes, livery)?);
        Ok(GamePages {
            series,
            rules,
            layout,
            banner,
            frame,
        })
    }
}

impl GamePages {
    /// How many pages one strip takes, which is more than one if fewer than six tickets fit on a page.
    fn pages(&self) -> usize {
        6_usize.div_ceil(self.layout.tickets_a_page())
    }

    /// The pages of one book, or of two side by side.
    fn of_books(&self, books: &[u32]) -> Vec<Sheet> {
        let strips = books
            .iter()
            .flat_map(|&book| Batch::new(self.series, book, 1));
        let tickets: Vec<_> = strips
            .flat_map(|strip| self.rules.strips(strip))
            .flatten()
            .collect();
        let page = |tickets| {
            let mut drawing = self.layout.tickets(self.frame, tickets);
            let [left, top] = self.layout.origin();
            for (x, &book) in [left, self.layout.size[0] / 2.0].into_iter().zip(books) {
                drawing.push(Step::Inset(
                    [x, top],
                    self.banner.of_book(self.frame + 1, book),
                ));
            }
            if self.layout.tickets_a_page() == 12 {
                self.layout.cut_in_two(&mut drawing);
            }
            Sheet {
                size: self.layout.size,
                drawing,
            }
        };
        tickets
            .chunks(self.layout.tickets_a_page())
            .map(page)
            .collect()
    }
}
