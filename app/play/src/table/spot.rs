//! The places on the table that can be pressed.

use arena::Id;
use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use web_sys::Element;

use super::state::Table;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Spot {
    Piece(Id),
    /// A gap between the player's minions, from 0 at the left.
    Place(usize),
}

impl Spot {
    /// Its element's `data-spot`.
    pub(super) fn attribute(self) -> String {
        serde_json::to_string(&self).expect("a spot is plain data")
    }

    /// The one that an element is part of.
    pub fn of(element: &Element) -> Option<Self> {
        let holder = element.closest("[data-spot]").ok()??;
        serde_json::from_str(&holder.get_attribute("data-spot")?).ok()
    }

    pub fn element(self, table: Table) -> Option<Element> {
        let selector = format!("[data-spot='{}']", self.attribute());
        table.element.get_untracked()?.query_selector(&selector).ok()?
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Light {
    /// A move can begin here.
    Ready,
    /// One has.
    Chosen,
    /// It can go on here.
    Target,
}

/// How the table answers to a player.
#[derive(Clone, Copy)]
pub struct Controls {
    pub lights: Signal<Vec<(Spot, Light)>>,
    pub press: Callback<Spot>,
}

impl Controls {
    /// Nothing is lit, and a press only shows a piece.
    pub fn watching(table: Table) -> Self {
        let press = move |spot| {
            if let Spot::Piece(id) = spot {
                table.inspect(id);
            }
        };
        Self { lights: Signal::default(), press: Callback::new(press) }
    }

    pub fn light(self, spot: Spot) -> Option<Light> {
        self.lights.read().iter().find(|(lit, _)| *lit == spot).map(|(_, light)| *light)
    }
}
