//! The core that every card, ticket and draw comes from.

pub mod bag;
pub mod card;
mod random;
pub mod rules;
pub mod seed;
pub mod seeded;
pub mod set;
pub mod strips;
pub mod ticket;
