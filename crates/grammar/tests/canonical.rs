use grammar::{canonical, parse, print, renamed};

fn header(arguments: &str) -> String {
    format!(
        "class A(MinionCard):\n def __init__(self):\n  super().__init__('A', 1, 0, 1{arguments})"
    )
}

#[test]
fn differences_of_form_share_a_key() {
    for (a, b) in [
        ("def f(a):\n for m in a: m.die(a)", "def g(x):\n for y in x:\n  y.die(x)"),
        ("f(lambda m: m, [m for m in z])", "f(lambda a: a, [b for b in z])"),
        ("class T(X): pass\nSummon(T(), count=2)", "class U(X): pass\nSummon(count=2, card=U())"),
        ("Minion(1, 2, taunt=True, charge=True)", "Minion(1, charge=True, health=2, taunt=True)"),
        ("Minion(1, 2, taunt=False, buffs=[], auras=None)", "Minion(1, 2)"),
        ("Draw(1), Discard(query=CardQuery(None, [], CARD_SOURCE.MY_HAND))", "Draw(), Discard()"),
        ("MinionSelector(MinionIsNotTarget(), FriendlyPlayer())", "MinionSelector()"),
        ("Give(Taunt()), Give(Buff(Charge()))", "Give([Buff(Taunt())]), Give([Buff(Charge())])"),
        ("Effect(e, ActionTag(Kill(), s))", "Effect(e, [ActionTag([Kill()], s)])"),
        ("Minion(1, 1, Deathrattle(a, s))", "Minion(1, 1, deathrattle=[Deathrattle(a, s)])"),
        (
            "Give([Buff(Taunt()), Buff(ChangeAttack(2))])",
            "Give([Buff(ChangeAttack(2)), Buff(Taunt())])",
        ),
        ("range(0, n)", "range(n)"),
        (&header(", False, MINION_TYPE.NONE, ref_name='B'"), &header("")),
        (&header(", battlecry=Battlecry(a, s)"), &header(", battlecry=(Battlecry(a, s),)")),
    ] {
        assert_eq!(canonical(a), canonical(b));
    }
}

#[test]
fn programs_that_can_play_differently_do_not() {
    let randomly = |buffs| format!("Give([{buffs}], RandomPicker())");
    for (a, b) in [
        ("def f(a, b): a.die(b)", "def f(a, b): b.die(a)"),
        ("def f(a): return a", "def f(a): return v0"),
        ("def f(a): return lambda b: a", "def f(a): return lambda a: a"),
        ("def f(a): return [a for a in a]", "def f(a): return [b for b in b]"),
        ("def f(a): pass\nf(a=1)", "def f(b): pass\nf(a=1)"),
        ("class A(X):\n def use(s): pass", "class A(X):\n def can_use(s): pass"),
        ("MinionSelector(None)", "MinionSelector()"),
        ("MultiplySpellDamage(1)", "MultiplySpellDamage()"),
        ("AuraUntil(a, s, u, False)", "AuraUntil(a, s, u)"),
        ("Minion(1, 2, spell_targetable=False)", "Minion(1, 2)"),
        ("Minion(1, 2, attack=1)", "Minion(1, 2)"),
        ("Minion(1, 2, buffs=Buff(s))", "Minion(1, 2, buffs=[Buff(s)])"),
        ("Minion(1, 2, ActionTag(a, s))", "Minion(1, 2, [ActionTag(a, s)])"),
        ("Minion(attack=g.roll(), health=g.roll())", "Minion(health=g.roll(), attack=g.roll())"),
        ("Give([Taunt()])", "Give(Taunt())"),
        (
            "Give([Buff(SetAttack(3)), Buff(ChangeAttack(2))])",
            "Give([Buff(ChangeAttack(2)), Buff(SetAttack(3))])",
        ),
        (&randomly("Buff(Taunt()), Buff(Charge())"), &randomly("Buff(Charge()), Buff(Taunt())")),
        ("def Draw(n=2): pass\nDraw(1)", "def Draw(n=2): pass\nDraw()"),
        ("range(0, 3, 2)", "range(3, 2)"),
        (&(header(", ref_name='B'") + "\nf('B')"), &(header("") + "\nf('B')")),
    ] {
        assert_ne!(canonical(a), canonical(b));
    }
    assert_eq!(canonical("x = ("), "x = (");
}

#[test]
fn renaming_touches_only_variables() {
    let source =
        "class Owl(SpellCard):\n def use(self, p):\n  n = Draw(1)\n  self.n = lambda m: n + m";
    let expected =
        "class Owl(SpellCard):\n def use(v0, v1):\n  v2 = Draw(1)\n  v0.n = lambda v3: v2 + v3";
    assert_eq!(print(&renamed(&parse(source).unwrap())), print(&parse(expected).unwrap()));
}
