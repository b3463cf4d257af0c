//! Constants, members, events and functions.

/// Each holder of constants, with its members' values.
pub const CONSTANTS: &[(&str, &[(&str, i64)])] = &[
    ("CARD_RARITY", &[("FREE", 1), ("COMMON", 2), ("RARE", 3), ("EPIC", 4), ("LEGENDARY", 5)]),
    (
        "CARD_SOURCE",
        &[
            ("COLLECTION", 0),
            ("MY_HAND", 1),
            ("MY_DECK", 2),
            ("OPPONENT_HAND", 3),
            ("OPPONENT_DECK", 4),
            ("LIST", 5),
            ("LAST_CARD", 6),
            ("LAST_DRAWN", 7),
            ("MINION", 8),
            ("MY_SECRETS", 9),
            ("ENEMY_SECRETS", 10),
        ],
    ),
    (
        "CHARACTER_CLASS",
        &[
            ("ALL", 0),
            ("MAGE", 1),
            ("HUNTER", 2),
            ("SHAMAN", 3),
            ("WARRIOR", 4),
            ("DRUID", 5),
            ("PRIEST", 6),
            ("PALADIN", 7),
            ("ROGUE", 8),
            ("WARLOCK", 9),
            ("LORD_JARAXXUS", 10),
            ("DREAM", 11),
        ],
    ),
    (
        "MINION_TYPE",
        &[
            ("ALL", -1),
            ("NONE", 0),
            ("BEAST", 1),
            ("MURLOC", 2),
            ("DRAGON", 3),
            ("GIANT", 4),
            ("DEMON", 5),
            ("PIRATE", 6),
            ("TOTEM", 7),
            ("MECH", 8),
        ],
    ),
];

/// Other spellings of two statuses, for programs whose own class has the status's name.
pub const ALIASES: &[(&str, &str)] = &[("_Charge", "Charge"), ("_Windfury", "Windfury")];

pub(crate) const OTHER_GLOBALS: &str = "copy hearthbreaker spare_part_list";

/// The part of Python's builtins that programs see.
pub(crate) const BUILTINS: &str = "\
    abs all any bool callable classmethod dict divmod enumerate filter float frozenset hasattr int \
    isinstance issubclass len list map max min next object print range repr reversed round set \
    slice sorted staticmethod str sum super tuple type zip \
    Exception GameException ArithmeticError AssertionError AttributeError IndexError KeyError \
    LookupError NotImplementedError RuntimeError TypeError ValueError ZeroDivisionError";

/// Fields and methods of the game's objects, of lists and of `copy`.
pub(crate) const MEMBERS: &str = "\
    __init__ _reveal activate add_aura add_buff add_effect add_to_board agent append armor \
    attach attack attacks_allowed base_attack bind bind_once born bounce calculate_attack \
    calculate_max_health can_attack can_be_attacked can_choose can_draw can_use cancel card \
    cards cards_played change_attack change_temp_attack character_class charge check_delayed \
    choose_option choose_target collectible copy count create_minion create_weapon \
    current_overload current_player current_target damage deactivate dead deathrattle deck \
    decrease_health deepcopy destroy die discard divine_shield do double_deathrattle draw drawn \
    durability effective_heal_power effective_spell_damage enraged equip exhausted extend frozen \
    game get_card graveyard hand heal health hero immune increase_armor increase_health index \
    is_card is_character is_hero is_minion is_secret is_spell is_valid is_weapon left mana \
    mana_cost max_mana minion_type minions name opponent other_player overload player players \
    power put_back random_amount random_choice random_draw rarity ref_name remove remove_aura \
    remove_buff remove_from_board removed replace reveal secrets set_attack_to set_health_to \
    silence spell_damage spell_targetable stealth summon target taunt trigger unattach unbind \
    upcoming_overload use weapon windfury";

pub(crate) const MODULE_PARTS: &str = "\
    cards constants druid engine game_objects heroes hunter mage minions neutral paladin powers \
    priest rogue shaman spells tags targeting warlock warrior weapons card_lookup";

pub(crate) const TARGETING: &str = "\
    find_enemy_minion_battlecry_target find_enemy_minion_spell_target find_enemy_spell_target \
    find_friendly_minion_battlecry_target find_friendly_minion_spell_target \
    find_friendly_spell_target find_minion_spell_target find_spell_target";

pub(crate) const EVENTS: &str = "\
    added_to_board after_added after_death armor_increased attack attack_changed \
    attack_completed card_destroyed card_discarded card_drawn card_played card_put_back \
    card_used character_attack character_damaged character_healed damaged destroyed did_damage \
    died drawn enraged fatigue_damage found_power_target healed health_changed health_decreased \
    health_increased kept_cards minion_died minion_placed minion_played minion_removed \
    minion_summoned pre_damage secret_revealed silenced spell_targeted turn_ended turn_started \
    unenraged used_power weapon_destroyed weapon_equipped";
