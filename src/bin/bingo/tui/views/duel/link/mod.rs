//! What only a game at two computers has: the invitation, a knock, the list of games, and a wait for the other player.

pub mod games;
pub mod invitation;
pub mod knock;
pub mod waiting;
