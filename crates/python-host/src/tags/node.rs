//! What a tag's object stands for.

use std::rc::Rc;

use simulator::tag::{
    Action, ActionTag, Aura, Buff, Condition, Effect, Event, Function, Picker, Players, Query,
    Selector, Status,
};

#[derive(Clone)]
pub enum Node {
    Action(Action),
    Status(Status),
    Condition(Rc<Condition>),
    Selector(Selector),
    Players(Players),
    Picker(Picker),
    Function(Rc<Function>),
    Event(Rc<Event>),
    Query(Rc<Query>),
    ActionTag(Rc<ActionTag>),
    Buff(Rc<Buff>),
    Aura(Rc<Aura>),
    Effect(Rc<Effect>),
}

pub struct Tag {
    pub node: Node,
    /// How many tags went into it, itself included.
    pub parts: usize,
}

impl Tag {
    /// An independent copy.
    pub fn renewed(&self) -> Self {
        let node = match &self.node {
            Node::Buff(buff) => Node::Buff(buff.renewed()),
            Node::Aura(aura) => Node::Aura(aura.renewed()),
            Node::Effect(effect) => Node::Effect(effect.renewed()),
            Node::Event(event) => Node::Event(Rc::new(Event::clone(event))),
            other => other.clone(),
        };
        Self { node, parts: self.parts }
    }
}
