//! A program of the card language as English.
