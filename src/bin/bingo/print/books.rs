//! A night's books, collated: each has a page for every game.

use std::collections::BTreeMap;

use bingo::{Batch, Seed};

use super::banner::{Banner, BookGame};
use super::drawing::{Canvas, Drawing, Step};
use super::game_style::GameStyle;
use super::page::{PageLayout, Paper, PerPage};
use super::pdf::Document;
use super::printing::{Printing, check_count};
use super::strips::last_id;
use super::title::Title;
use crate::bad_input::{BadInput, Within};
use crate::formats::runs::Runs;
use crate::text::counted;
use crate::tickets::HallRules;

pub struct Books<'a> {
    /// There is at least one.
    pub games: Vec<BookGame<'a>>,
    pub books: Runs,
    /// How many of a strip's tickets a book has, from the first.
    pub tickets_per_book: usize,
    /// The names of those who have books 1, 2 and so on.
    pub players: &'a [String],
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
    /// Each named book, with the stamp of its name. Only in a stamp can a name have a font of its own.
    owners: BTreeMap<u32, usize>,
    tickets_per_book: usize,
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
        for &game in &self.games {
            let pages = self.lay_out(game, abreast, &mut stamps);
            games.push(pages.within(format!("game {}", game.index + 1))?);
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
        game: BookGame,
        abreast: usize,
        stamps: &mut Vec<Canvas>,
    ) -> Result<GamePages, BadInput> {
        let BookGame {
            index,
            series,
            prizes,
            ..
        } = game;
        let (rules, style) = (prizes.rules(), GameStyle::of_game(index, self.in_colour));
        let layout = |headroom| PageLayout::new(rules, self.paper, self.per_page, headroom);
        let banner = Banner::new(layout(0.0)?.width() / abreast as f32, game);
        let (layout, frame) = (layout(banner.height())?, stamps.len());
        let widest_id = last_id(Batch::new(series, self.books.last(), 1)?, rules);
        stamps.push(layout.ticket.frame(self.title, widest_id, style.tint()));
        stamps.push(banner.shared(game, style)?);
        let mut owners = BTreeMap::new();
        for (book, name) in (1..)
            .zip(self.players)
            .filter(|&(book, _)| self.books.contains(book))
        {
            owners.insert(book, stamps.len());
            stamps.push(banner.owner(book, Some(name))?);
        }
        Ok(GamePages {
            series,
            rules,
            layout,
            banner,
            frame,
            owners,
            tickets_per_book: self.tickets_per_book,
        })
    }
}

impl GamePages {
    /// How many pages one book takes for this game.
    fn pages(&self) -> usize {
        self.tickets_per_book.div_ceil(self.layout.tickets_a_page())
    }

    /// The pages of one book, or of two side by side.
    fn of_books(&self, books: &[u32]) -> Vec<Canvas> {
        let mut pages = vec![Drawing::default(); self.pages()];
        let [left, top] = self.layout.origin();
        for (half, (&book, x)) in books
            .iter()
            .zip([left, self.layout.size[0] / 2.0])
            .enumerate()
        {
            let strip = Batch::new(self.series, book, 1)
                .into_iter()
                .flat_map(|strip| self.rules.strips(strip));
            let tickets = Vec::from_iter(strip.flatten().take(self.tickets_per_book));
            for (page, tickets) in pages
                .iter_mut()
                .zip(tickets.chunks(self.layout.tickets_a_page()))
            {
                page.push(Step::Inset(
                    [0.0; 2],
                    self.layout.tickets(self.frame, 6 * half, tickets),
                ));
                page.push(Step::Inset([x, top], self.banner_of(book)));
            }
        }
        let finish = |mut drawing| {
            if self.layout.tickets_a_page() == 12 {
                self.layout.cut_in_two(&mut drawing);
            }
            Canvas {
                size: self.layout.size,
                drawing,
            }
        };
        pages.into_iter().map(finish).collect()
    }

    fn banner_of(&self, book: u32) -> Drawing {
        let mut drawing = Drawing::default();
        drawing
            .push(Step::Stamp(self.frame + 1))
            .push(match self.owners.get(&book) {
                Some(&stamp) => Step::Stamp(stamp),
                None => Step::Inset(
                    [0.0; 2],
                    self.banner
                        .owner(book, None)
                        .expect("a number needs no font")
                        .drawing,
                ),
            });
        drawing
    }
}
