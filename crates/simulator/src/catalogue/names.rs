//! The reference names that callers set games up with.

/// The nine starting heroes. The one at index `n` has the `CHARACTER_CLASS` value `n + 1`.
pub const HEROES: [&str; 9] = [
    "Jaina Proudmoore",
    "Rexxar",
    "Thrall",
    "Garrosh Hellscream",
    "Malfurion Stormrage",
    "Anduin Wrynn",
    "Uther the Lightbringer",
    "Valeera Sanguinar",
    "Gul'dan",
];

/// Simple cards of our own. They are also the collection when the host offers none.
pub const PROPS: &[&str] = &[
    "Marsh Otter",      // 2 mana 2/3 Beast
    "Reed Skipper",     // 1 mana 2/1 Murloc
    "Brass Porter",     // 3 mana 3/4 Mech
    "Cellar Fiend",     // 1 mana 1/3 Demon, Taunt
    "Glass Drake",      // 2 mana 3/2 Dragon, elusive
    "Bilge Lookout",    // 1 mana 2/1 Pirate
    "Mossy Pole",       // 1 mana 1/1 Totem
    "Dust Mote",        // 0 mana 1/1
    "Hill Drover",      // 4 mana 4/5
    "Quarry Colossus",  // 7 mana 7/7
    "Old Thunderhoof",  // 9 mana 8/8 Beast, legendary, Charge
    "Gate Warden",      // 4 mana 3/5, Taunt
    "Gilded Page",      // 1 mana 1/1, Divine Shield
    "Alley Lurker",     // 1 mana 2/1, Stealth
    "Rune Scribe",      // 2 mana 2/2, Spell Damage +1
    "Powder Monkey",    // 1 mana 2/1, deathrattle: 2 damage to the enemy hero
    "Sling Scout",      // 1 mana 1/1, battlecry: 1 damage to a chosen character
    "Gale Dancer",      // 5 mana 3/5, Windfury
    "Toll Collector",   // 6 mana 5/6
    "Abbot of Ash",     // 8 mana 7/9 Demon, legendary
    "Glacier Wyrm",     // 10 mana 10/10 Dragon
    "Spark",            // 0 mana: 1 damage to a character
    "Static Jolt",      // 1 mana: 3 damage to a character, Overload 1
    "Sleet Dart",       // 2 mana: 3 damage to a character, and freeze it
    "Meteor Shard",     // 4 mana: 6 damage to a character
    "Rash Bargain",     // 1 mana: 4 damage to a character, and discard a card
    "Warm Broth",       // 2 mana: heal a character by 6
    "Royal Favour",     // 4 mana: give a minion +4/+4
    "Hush",             // 0 mana: silence a minion
    "Trapdoor",         // 5 mana: destroy an enemy minion
    "Recall Order",     // 1 mana: return a friendly minion to the hand
    "Night Study",      // 3 mana: draw two cards
    "Hidden Rampart",   // 3 mana secret: 8 armor when the hero is attacked
    "Woodcutter's Axe", // 2 mana 3/2 weapon
];
