//! The rules and generators behind the `bingo` program: 5x5 cards and the
//! two-player game, seeded 3x9 cards, and fair Bingo90 strips with their prizes.
//!
//! The library touches no terminal, file or clock. Depend on it with
//! `default-features = false` to leave the program's dependencies out.
//!
//! # A two-player game
//!
//! ```
//! use bingo::{Bag, Draft, Duel, Luck, Rules, Seed};
//!
//! let mut luck = Luck::seeded(Seed::new(7)?); // or `Luck::system()?`
//! let cards = [(); 2].map(|()| Draft::new(Rules::Classic).fill(&mut luck));
//! let bag = Bag::shuffled(Rules::Classic.balls(), &mut luck);
//!
//! let mut duel = Duel::new(cards)?;
//! while !duel.is_won() {
//!     duel.play(bag.next_after(duel.called()).expect("a card wins before the bag is empty"))?;
//! }
//! assert!(duel.cards().iter().any(|card| !card.wins(duel.called()).is_empty()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Strips, tickets and claims
//!
//! ```
//! use bingo::{Prize, Seed, Series, TicketId, Verdict};
//!
//! let strip = Series::new(Seed::new(7)?).strip(3)?;
//! let (id, ticket) = strip.tickets().next().expect("a strip has six tickets");
//! assert_eq!(id.to_string(), "000007-003-1-10");
//!
//! // The ID alone rebuilds the ticket.
//! assert_eq!("000007-003-1-10".parse::<TicketId>()?.ticket(), *ticket);
//!
//! let top_row: Vec<u8> = ticket.lines()[0].iter().collect();
//! assert_eq!(Prize::Line.judge(ticket, &top_row), Verdict::Valid);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod generator;
mod rules;

pub use generator::bag::{Bag, Luck};
pub use generator::card::{Card, CardError, Cell, Draft};
pub use generator::rules::Rules;
pub use generator::seed::{RangeError, Seed};
pub use generator::seeded::{generate_card, seeded_card};
pub use generator::set::NumberSet;
pub use generator::strips::batch::{Batch, BatchError};
pub use generator::strips::card_id::CardId;
pub use generator::strips::card_series::CardSeries;
pub use generator::strips::id::{IdError, TicketId};
pub use generator::strips::series::{Series, SeriesStrip, Strips};
pub use generator::strips::strip::{Strip, StripError};
pub use generator::ticket::{Columns, Ticket, TicketError};
pub use rules::duel::{Duel, DuelError};
pub use rules::judge::{Verdict, Way};
pub use rules::odds::Odds;
pub use rules::pattern::Pattern;
pub use rules::prize::Prize;
