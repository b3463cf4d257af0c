//! Today's rules, and the card language's words. Each test is a few moves on a small board.

mod habits;
mod keywords;
mod order;
mod random_games;
mod table;
mod words;
