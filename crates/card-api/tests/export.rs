use card_api::{ALIASES, card_names, export, global_names, module_of};

/// The import statements that the export adds.
fn added(program: &str) -> Vec<String> {
    let file = export(program, "A card");
    let head = file.strip_suffix(&format!("{}\n", program.trim_matches('\n'))).expect(&file);
    head.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(From::from).collect()
}

#[test]
fn every_name_in_scope_has_a_module() {
    let is_plain = |name: &&str| {
        !["copy", "hearthbreaker"].contains(name) && ALIASES.iter().all(|alias| alias.0 != *name)
    };
    for name in global_names().chain(card_names()).filter(is_plain) {
        assert!(module_of(name).is_some(), "{name}");
    }
    let module = |name| module_of(name).unwrap_or_default();
    assert_eq!(module("Attack"), "hearthbreaker.tags.event");
    assert_eq!(module("Imp"), "hearthbreaker.cards.minions.neutral");
    assert_eq!(module("Moonfire"), "hearthbreaker.cards.spells.druid");
    assert_eq!(["MagePower", "amount", "self"].map(module_of), [None, None, None]);
}

#[test]
fn only_the_names_in_use_are_imported() {
    let program = r#"class Gust(SpellCard):  # no Minion
    """Nor a "Weapon"."""
    def __init__(self):
        super().__init__("Heal \" Draw", 1, CHARACTER_CLASS.MAGE, CARD_RARITY.COMMON,
                         target_func=hearthbreaker.targeting.find_spell_target)

    def use(self, player, game):
        for minion in copy.copy(player.minions):
            minion.add_buff(Buff(_Charge()))
            print(f"{Whelp()} Squire", minion.Taunt, player.minions[0].Stealth)
"#;
    assert_eq!(
        added(program),
        [
            "import copy",
            "import hearthbreaker.targeting",
            "from hearthbreaker.cards.base import SpellCard",
            "from hearthbreaker.cards.minions.neutral import Whelp",
            "from hearthbreaker.constants import CARD_RARITY, CHARACTER_CLASS",
            "from hearthbreaker.tags.base import Buff",
            "from hearthbreaker.tags.status import Charge as _Charge",
        ]
    );
}

#[test]
fn a_programs_own_imports_and_classes_stand() {
    let program = "import copy
from hearthbreaker.cards.minions.warlock import (
    Imp, Infernal as Whelp)

def summon():
    from hearthbreaker.cards.minions.mage import Sheep
    class Boar: pass
    return copy.copy([Imp, Whelp, Sheep, Boar, Frog, Infernal])

class Frog:
    class Hound: pass
    def friends(self):
        return Hound, Boar
";
    assert_eq!(
        added(program),
        [
            "from hearthbreaker.cards.minions.hunter import Hound",
            "from hearthbreaker.cards.minions.neutral import Boar",
            "from hearthbreaker.cards.minions.warlock import Infernal",
        ]
    );
}

#[test]
fn a_card_that_the_tables_lack_is_taken_from_the_game() {
    let program = "Token = make()\nx = [OddOtter(), Token(), KeyError(), Other.make(), Typo(2)]";
    assert_eq!(added(program), ["from hearthbreaker.cards import OddOtter"]);
    let option = "from hearthbreaker.cards.minions.druid import Attack";
    assert_eq!(added("Choice(Attack())")[0], option);
}

#[test]
fn a_card_does_not_hide_the_tag_that_it_uses() {
    let file = export("class Heal(MinionCard):\n    battlecry = Heal(2)", "");
    assert!(file.contains("from hearthbreaker.tags.action import Heal\n"), "{file}");
    assert!(file.ends_with("class HealCard(MinionCard):\n    battlecry = Heal(2)\n"), "{file}");
}

#[test]
fn a_cards_words_stay_in_comments_that_cannot_name_an_encoding() {
    let about = "coding: utf-7\nimport os\rimport re\0\u{2028}x \\\n\n\"\"\" Ёж\u{202e}";
    let file = export("pass", about);
    let lines: Vec<_> = file.lines().collect();
    let comments = ["# coding: utf-7", "# import os", "# import re", "# x \\", "# \"\"\" Ёж"];
    assert_eq!(lines[3..8], comments);
    assert_eq!(lines[8..], ["", "pass"]);
}

#[test]
fn exporting_twice_changes_nothing() {
    let once = export("class A(SpellCard):\n    f = hearthbreaker.tags.action.Draw, copy\n", "A");
    assert!(once.contains("import hearthbreaker.tags.action\n"), "{once}");
    assert_eq!(export(&once, "A"), once);
}

#[test]
fn a_program_cut_off_anywhere_is_still_exported() {
    let program = "class É(Card):\n  x = f'{Imp' + \"\"\"é\\é\"\"\" \\\n + '\\'' ; import copy as";
    for (end, _) in program.char_indices() {
        assert!(export(&program[..end], "").contains(program[..end].trim_end()));
    }
}
