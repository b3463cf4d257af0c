//! The trainer's tests, in one binary because each is slow to link.

mod cards;
mod gradients;
mod recipes;
mod references;
