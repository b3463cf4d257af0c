//! The trainer's tests, in one binary because each is slow to link.

mod gradients;
mod recipes;
